import json

import pytest
from chat_server import Fail, completion

from glossator import Translator
from glossator.evaluation import evaluate, read_test, summary
from glossator.indexes.errors import GlossatorError
from glossator.indexes.pack import Pack
from glossator.neural import Seq2SeqTranslator
from glossator.neural.direction import Direction
from glossator.neural.record import TrainingRecord, sentence_hash

MODEL = ("--model", "openai:gpt-4o-mini")


def prompts(server):
    return [body["messages"][-1]["content"] for body in server.requests]


def methods(*names):
    return [word for name in names for word in ("--method", name)]


def test_offline_it_scores_the_floors_and_the_drafter_and_measures_the_prompts(glossator, example):
    before = sorted(example.rglob("*"))
    ran = glossator("evaluate", example, "--test", example / "test.tsv")
    assert ran.status == 0
    for shown in ("Leaks: 0 of 30", "copy the source (floor)", "nearest example (floor)", "recall", "nc:6|nw:2"):
        assert shown in ran.out
    assert [line.partition(" (")[0] for line in ran.out.splitlines()[-2:]] == [
        "Swahili → English: Use the offline drafter",
        "English → Swahili: Use the offline drafter",
    ]
    assert sorted(example.rglob("*")) == before


def test_a_grid_is_scored_priced_and_resumed(evaluated, speaker):
    options = [*MODEL, *methods("glossator", "back-to-school:zero-shot"), "--budget", "300", "--budget", "auto"]
    status, comparison, rows = evaluated(*options)
    ours, bare = rows["glossator --budget 300"], rows["back-to-school:zero-shot"]
    assert status == 0 and len(rows) == 3 + 4
    assert ours.score > rows["offline drafter"].score > bare.score and bare.interval.is_significant
    assert bare.prompt_tokens < ours.prompt_tokens <= 300 and bare.evidence_recall < ours.evidence_recall
    assert ours.cost == pytest.approx((0.15 * ours.usage.input_tokens + 0.6 * ours.usage.output_tokens) / 1e6)
    assert comparison.advice.startswith("Use --method glossator")
    speaker.requests.clear()
    assert evaluated(*options)[1] == comparison and not speaker.requests


def test_a_planted_leak_is_caught_wherever_it_is(evaluated, example, speaker, pairs):
    planted = pairs[:4]
    (example / "more.tsv").write_text(
        f"Swahili\tEnglish\n{planted[0][0].upper()}!\t{planted[0][1]}\n", encoding="utf-8"
    )
    with (example / "glossator.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[sentences]]\npath = "more.tsv"\n')
    with (example / "grammar.md").open("a", encoding="utf-8") as file:
        file.write(f"\n## More\n\nOne also hears *{planted[1][0]}* for '{planted[1][1]}'\n")
    translator = Translator.open(example)
    translator.approve(*planted[2], to="English")
    translator.add_word(*planted[3], to="English")
    options = [*MODEL, "--limit", 4, *methods("back-to-school")]

    _, comparison, rows = evaluated(*options, "--keep-leaks")
    assert comparison.conditions.leaks.found == 4
    assert planted[1][1] in prompts(speaker)[0] and rows["back-to-school"].texts[2] == planted[2][1]
    assert rows["nearest example"].texts[0] == planted[0][1]
    speaker.requests.clear()

    _, comparison, rows = evaluated(*options)
    leaks = comparison.conditions.leaks
    assert (leaks.found, leaks.sentences, leaks.entries, leaks.passages) == (4, 2, 1, 1)
    assert len(speaker.requests) == 4
    assert not [translation for _, translation in planted if translation in "".join(prompts(speaker))]
    assert rows["nearest example"].texts[0] != planted[0][1]


def test_a_hold_out_is_seeded_and_hidden(small_pack):
    translator = Translator.open(small_pack("Swahili"))
    first, again, other = (evaluate(translator, to="English", limit=5, seed=seed)[0] for seed in (0, 0, 1))
    assert first == again and first.sources != other.sources
    assert first.conditions.is_held_out and first.conditions.leaks.sentences == 5
    assert not set(first.references) & {text for row in first.rows for text in row.texts}


def test_a_hold_out_avoids_sentences_that_the_pack_has_in_another_spelling(make_pack, pairs):
    respelt = [(text.replace("a", "á", 1), f"Well, {translation}") for text, translation in pairs[:8]]
    translator = Translator.open(make_pack(sentences=[*pairs, *respelt]))
    for seed in range(3):
        (comparison,) = evaluate(translator, to="English", limit=8, seed=seed)
        assert not set(comparison.sources) & {text for text, _ in [*pairs[:8], *respelt]}
        assert "near copy" not in summary([comparison])


def test_near_copies_of_a_test_file_are_counted_under_the_packs_spelling(make_pack, tmp_path):
    sentences = [("ŋaŋa ŋoŋo mira", "A fish swims."), ("tolu kena sabe", "We eat rice.")]
    translator = Translator.open(make_pack(sentences=sentences, settings='[spelling]\n"ŋ" = "ng"'))
    lines = ["Lang\tEnglish", "nganga ngongo mira\tThe fish is swimming.", "tolu bari mira\tWe see fish."]
    (tmp_path / "test.tsv").write_text("\n".join(lines), encoding="utf-8")
    comparisons = evaluate(translator, read_test(translator.pack, tmp_path / "test.tsv"), to="English")
    assert "still has a near copy of 1 sentence," in summary(comparisons)


def test_a_drafter_that_was_trained_on_the_test_set_is_refused(example, pairs, tmp_path):
    seen = frozenset([sentence_hash(pairs[0][1].upper())])
    TrainingRecord(Direction("Swahili", "English"), "base", "", [], 0, seen).write(tmp_path)
    offline = Translator.open(example)
    translator = Translator(offline.pack, offline.method, neural=Seq2SeqTranslator("mine", tmp_path))
    with pytest.raises(GlossatorError, match="mine was trained on 1 of the 30 test sentences"):
        evaluate(translator, read_test(offline.pack, example / "test.tsv"))


def test_enciphered_prompts_hide_the_language_and_drafts_follow(glossator, example, server, pairs, tmp_path):
    (tmp_path / "draft").write_text("\n".join(text for text, _ in pairs), encoding="utf-8")
    options = ["--to", "Swahili", "--draft", tmp_path / "draft", "--encipher", "--grammar", "none", "--json", *MODEL]
    (comparison,) = json.loads(glossator("evaluate", example, "--test", example / "test.tsv", *options).out)[
        "comparisons"
    ]
    sent = json.dumps(server.requests).lower()
    assert "teacher" in sent and not [word for word in ("swahili", "mwalimu", "barua") if word in sent]
    assert comparison["advice"] == "Keep the draft (chrF++ 100.0)."


def test_a_correction_stands_beside_its_draft_and_failures_are_counted(evaluated, speaker, pairs, tmp_path):
    (tmp_path / "draft").write_text("A rough draft.\r\n" * 30, encoding="utf-16")
    respond = speaker.respond
    speaker.respond = lambda body: "I cannot translate this." if pairs[1][0] in str(body) else respond(body)
    status, comparison, rows = evaluated(
        *MODEL, "--draft", tmp_path / "draft", *methods("post-correction:W+S"), "--limit", 12
    )
    corrected = rows["post-correction:W+S"]
    assert status == 1 and corrected.failures == {2: "the model refused"}
    assert corrected.texts[1] == rows["untouched draft"].texts[1] == "A rough draft."
    assert all("A rough draft." in prompt for prompt in prompts(speaker))
    assert corrected.score > rows["untouched draft"].score and "draft" in comparison.advice.lower()


def test_a_budget_that_one_method_cannot_meet_does_not_stop_the_others(evaluated):
    status, _, rows = evaluated(*methods("back-to-school", "glossator"), "--budget", 200, "--limit", 3)
    assert status == 1 and "with the whole book" in rows["back-to-school --budget 200"].problem
    assert rows["glossator --budget 200"].evidence_recall > 0.5


def test_slows_selections_are_of_equal_size(evaluated, speaker):
    selections = ["slow", "slow:noun", "slow:high-frequency", "slow:differ-in-round-trip", "slow:differ-in-translation"]
    _, _, rows = evaluated(*MODEL, *methods(*selections, "slow:full", "slow:vanilla"), "--equal-size", "--limit", 8)
    shown = {name: sum(count for count, _ in row.entries.values()) for name, row in rows.items() if row.entries}
    assert len({shown[name] for name in selections}) == 1
    assert shown["slow:vanilla"] == 0 < shown["slow"] <= shown["slow:full"]
    assert rows["slow:differ-in-translation"].kind == "oracle"
    assert (
        rows["slow:differ-in-round-trip"].prompt_tokens
        > rows["slow"].prompt_tokens + rows["slow:vanilla"].prompt_tokens
    )


def test_a_count_sizes_only_the_selections(evaluated):
    _, _, rows = evaluated(*methods("slow", "slow:vanilla", "bm25"), "--count", 1, "--limit", 2)
    assert list(rows)[3:] == ["slow --count 1", "slow:vanilla", "bm25"]


def test_a_round_trip_by_batch_files_scores_nothing_until_all_has_come(evaluated, speaker, example, tmp_path):
    options = [*MODEL, *methods("slow:differ-in-round-trip", "glossator"), "--limit", 4]
    requests, replies = tmp_path / "requests.jsonl", tmp_path / "replies.jsonl"
    replies.touch()
    rounds = []
    while True:
        status, comparison, rows = evaluated(*options, "--import-batch", replies, "--export-batch", requests)
        asked = [json.loads(line) for line in requests.read_text(encoding="utf-8").splitlines()]
        if not asked:
            break
        waiting = rows["slow:differ-in-round-trip"]
        assert status == 1 and waiting.pending and not waiting.scores and comparison.advice.startswith("No advice yet")
        rounds.append(["entries to attend to" in str(request) for request in asked])
        bodies = {r["custom_id"]: completion(r["body"], speaker.respond(r["body"])) for r in asked}
        lines = (json.dumps({"custom_id": key, "response": {"body": body}}) for key, body in bodies.items())
        replies.write_text("\n".join(lines), encoding="utf-8")
    assert status == 0 and not speaker.requests
    assert [any(with_entries) for with_entries in rounds] == [False, False, True]
    (example / "saved" / "replies.sqlite").rename(tmp_path / "kept.sqlite")
    assert evaluated(*options)[1] == comparison and speaker.requests


def test_a_dry_run_sends_and_writes_nothing(glossator, example, server, tmp_path):
    options = ["--test", example / "test.tsv", "--dry-run", "--html", tmp_path / "report.html"]
    ran = glossator("evaluate", example, *MODEL, *options)
    assert ran.status == 0 and ran.out.startswith("Would send 4 requests")
    assert not server.requests and not (tmp_path / "report.html").exists()


def test_several_packs_share_one_cost_limit(glossator, small_pack, speaker):
    packs = [small_pack("Swahili"), small_pack("Mijikenda")]
    options = ["--test", "test.tsv", "--to", "English", *MODEL, *methods("slow:vanilla"), "--price", "1000,0"]
    ran = glossator("evaluate", *packs, *options, "--max-cost", 0.6, "--concurrency", 1)
    assert ran.status == 1 and "cost limit" in ran.err and 10 < len(speaker.requests) < 20
    ran = glossator("evaluate", *packs, *options)
    assert ran.status == 0 and len(speaker.requests) == 20
    assert ran.out.split("Into English, model openai:gpt-4o-mini: chrF++\n")[1].split()[:3] == [
        "system",
        "Swahili",
        "Mijikenda",
    ]


def test_a_system_cannot_take_a_methods_name(example):
    translator = Translator.open(example)
    test = read_test(translator.pack, example / "test.tsv")
    with pytest.raises(GlossatorError, match="cannot share a name"):
        evaluate(translator, test, to="English", systems={"glossator": [""] * 30})


def test_a_bad_key_stops_the_run(glossator, example, server):
    server.respond = lambda body: Fail(401, "Incorrect API key.")
    ran = glossator("evaluate", example, "--test", example / "test.tsv", *MODEL)
    assert (ran.status, ran.out) == (2, "")


def test_aligned_files_keep_their_half_empty_lines(example, pairs, tmp_path):
    (tmp_path / "sw").write_text("\n".join(text for text, _ in pairs) + "\n\n\n", encoding="utf-8")
    (tmp_path / "en").write_text("\n".join(["", *(text for _, text in pairs[1:])]) + "\n\n", encoding="utf-8-sig")
    test = read_test(Pack.open(example), tmp_path / "sw", tmp_path / "en")
    assert [[s.text, s.translation] for s in test] == [[pairs[0][0], ""], *pairs[1:]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--test missing.tsv", "missing.tsv"),
        ("--test test.tsv --test test.tsv", "one test set for each pack"),
        ("--test test.tsv --system grammar.md", "Give --test and --to"),
        ("--test test.tsv --to English --system grammar.md", "the test set has 30 sentences"),
        ("--test test.tsv --to English --draft glossator.toml", "the test set has 30 sentences"),
        ("--test test.tsv --html test.tsv", "never replaced"),
        ("--html dictionary.tsv", "never replaced"),
        ("--method nonesuch", "There is no method"),
        ("--to Klingon", "no language 'Klingon'"),
        ("--limit 0", "at least 1"),
        ("--limit 9999", "too few to hold out"),
        ("--limit 10001", "over the limit of 10,000"),
        ("--budget 0", "at least 1"),
        ("--comet no-such-comet", "pipx install"),
        (".", "named twice"),
    ],
)
def test_bad_input_gets_one_line(glossator, example, monkeypatch, options, message):
    monkeypatch.chdir(example)
    ran = glossator("evaluate", ".", *options.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1) and message in ran.err
