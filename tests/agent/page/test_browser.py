import shutil
import threading

import pytest
from chat_server import Fail
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from glossator import Translator
from glossator.page import create_app

MARKUP = '<img src=x onerror="document.title=1"> <b>bold</b>'
ARABIC = "هذا كتاب جديد."
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, example):
    """Open the page with a model. A script error or a request to anywhere else fails the test."""
    servers, faults = [], []
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(90_000)

    def start(model="offline"):
        servers.append(make_server("127.0.0.1", 0, create_app(Translator.open(example, model)), threaded=True))
        threading.Thread(target=servers[0].serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{servers[0].port}/"
        page.on("pageerror", faults.append)
        page.on("request", lambda request: url in request.url or faults.append(request.url))
        page.goto(url)
        expect(page.locator(".welcome")).to_be_visible()
        return page

    yield start
    page.close()
    servers[0].shutdown()
    assert faults == []


def send(page, message):
    page.get_by_label("Message").fill(message)
    page.keyboard.press("Enter")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_text(encoding="utf-8-sig")


def test_translate_inspect_edit_approve_reload_and_get_it_back(visit):
    page = visit()
    expect(page.locator("header")).to_contain_text("offline drafter Text stays on this computer")
    send(page, "Mwalimu anasoma barua ya twiga.")
    expect(page.locator(".source .doubtful")).to_have_text("twiga")
    press(page, "anasoma")
    for shown in ("Swahili word", "a-na-soma", "dictionary.tsv:", "sentences.txt:", "grammar.md:"):
        expect(page.get_by_label("Evidence")).to_contain_text(shown)
    press(page, "Edit")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("The teacher reads the giraffe’s letter.")
    page.get_by_role("button", name="Approve").dblclick()
    expect(page.locator(".card .badge")).to_have_text("Approved")
    page.reload()
    expect(page.locator(".target")).to_have_text("The teacher reads the giraffe’s letter.")
    assert "Approved sentence 1" in downloaded(page, "Download")
    press(page, "New")
    expect(page.locator(".welcome")).to_be_visible()
    send(page, "Mwalimu anasoma barua ya twiga.")
    expect(page.locator(".target")).to_have_text("The teacher reads the giraffe’s letter.")
    press(page, "Undo")
    expect(page.locator(".card .badge")).to_have_text("Not approved")


def test_the_keyboard_alone_on_a_small_screen(visit):
    page = visit()
    page.set_viewport_size({"width": 1024, "height": 600})
    page.keyboard.type("Ninasoma barua.\n")
    expect(page.get_by_label("Evidence")).to_contain_text("ni-na-soma")
    for key in [*["Shift+Tab"] * 5, "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("aside h2")).to_have_text("Swahili wordbarua")
    for key in ["Tab", "Tab", "Tab", "Enter", "End", "!", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator(".card")).to_contain_text("I am reading a letter.!Approved")
    assert page.evaluate("document.documentElement.scrollWidth <= 1024 && document.documentElement.scrollHeight <= 600")


def test_markup_stays_text_and_arabic_runs_right_to_left(visit, server):
    replies = iter([ARABIC, f"{MARKUP} [1]"])
    server.respond = lambda _: next(replies)
    page = visit("openai:test")
    page.locator("#to").select_option("English")
    expect(page.locator(".notice")).to_contain_text("Translating into English")
    send(page, f"Ninasoma {MARKUP}")
    expect(page.locator(".source")).to_have_text(f"Ninasoma {MARKUP}")
    first, second = (page.locator(".target .word").nth(n).bounding_box()["x"] for n in (0, 1))
    assert first > second
    send(page, "why?")
    page.locator(".citation").click()
    expect(page.locator(".prose")).to_contain_text(MARKUP)
    expect(page.locator(".cited")).to_be_visible()
    expect(page.locator("img, #turns b")).to_have_count(0)


def test_stopping_and_failing_keep_the_message(visit, server):
    released = threading.Event()
    server.respond = lambda _: released.wait(60) and Fail(401, "Wrong key.")
    page = visit("openai:test")
    send(page, "Ninasoma.")
    press(page, "Stop")
    expect(page.get_by_label("Message")).to_have_value("Ninasoma.")
    released.set()
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("Wrong key. Check the API key")
    expect(page.get_by_label("Message")).to_have_value("Ninasoma.")


def test_the_review_table_and_the_memory(visit):
    page = visit()
    press(page, "Review a text")
    story = "Ninasoma barua. Twiga analala.\r\n\r\nWatoto wanasoma vitabu.".encode("utf-16")
    page.locator("#file").set_input_files({"name": "story.txt", "mimeType": "text/plain", "buffer": story})
    expect(page.get_by_label("Split paragraphs")).to_be_checked()
    press(page, "Translate")
    expect(page.locator("#progress")).to_have_text("0 of 3 approved")
    page.get_by_label("Least confident first").check()
    rows = page.locator("#rows tr")
    expect(rows.first).to_contain_text("Twiga analala.")
    press(rows.first, "Edit")
    rows.first.get_by_role("textbox").fill("The giraffe sleeps.")
    press(rows.filter(has_text="Ninasoma"), "Approve")
    expect(page.locator("#progress")).to_have_text("1 of 3 approved")
    page.reload()
    expect(rows.get_by_role("textbox")).to_have_value("The giraffe sleeps.")
    expected = "I am reading a letter. The giraffe sleeps.\n\nThe children are reading books.\n"
    assert downloaded(page, "Download text") == expected
    assert "The giraffe sleeps.\tyour edit, not approved" in downloaded(page, "Download table")

    press(page, "Memory")
    page.get_by_label("Swahili word").fill("twiga")
    page.get_by_label("Meaning in English").fill("giraffe")
    page.get_by_label("Binding").check()
    press(page, "Add word")
    expect(page.locator("#lessons")).to_contain_text("Binding term")
    assert "<seg>twiga</seg>" in downloaded(page, "Download TMX")
    press(page.locator("#lessons tr").last, "Undo")
    expect(page.locator("#lessons tr")).to_have_count(1)
    press(page, "Review a text")
    expect(page.locator("#progress")).to_have_text("0 of 3 approved")
