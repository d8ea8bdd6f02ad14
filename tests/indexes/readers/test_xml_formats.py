import pytest

from glossator.indexes.errors import GlossatorError
from glossator.indexes.records import Sense


def form(language, text, tag="form"):
    return f'<{tag} lang="{language}"><text>{text}</text></{tag}>'


def entry(headword, body, attributes=""):
    forms = form("sw-fonipa", "ʔ" + headword) + form("sw", headword)
    return f"<entry {attributes}><lexical-unit>{forms}</lexical-unit>{body}</entry>\n"


def sense(gloss, body=""):
    return f"<sense>{form('fr', 'mot', 'gloss')}{form('en', gloss, 'gloss')}{body}</sense>"


LIFT = "".join(
    [
        '<lift version="0.13">\n',
        entry(
            "toto",
            f"<citation>{form('sw', 'mtoto')}</citation><variant>{form('sw', 'mwana')}</variant>"
            + sense(
                "<span>small</span> <span>child</span>",
                f'<grammatical-info value="Noun"/><subsense><definition>{form("en", "a pupil")}</definition></subsense>'
                f'<example>{form("sw", "Ni mtoto.")}<translation type="Literal">{form("en", "Is child.")}</translation>'
                f"<translation>{form('en', 'It is a child.')}</translation></example>",
            ),
            'id="toto_1"',
        ),
        entry("ni", '<trait name="morph-type" value="suffix"/>' + sense("LOC")),
        entry("je", '<trait name="morph-type" value="enclitic"/>' + sense("how")),
        entry("zamani", sense("gone"), 'dateDeleted="2020-01-01"'),
        entry("mtoo", '<relation type="_component-lexeme" ref="toto_1"/>'),
        "</lift>",
    ]
)


def test_lift(reading_of):
    reading = reading_of("d.lift", LIFT)
    child, *affixes = reading.contents.entries
    assert reading.fields == {"headword": "sw", "gloss": "en"}
    assert (child.headword, child.variants, child.origin.line) == ("mtoto", ("toto", "mwana", "mtoo"), 2)
    assert child.senses == (Sense("small child", "Noun"), Sense("a pupil", "Noun", "a pupil"))
    assert [affix.headword for affix in affixes] == ["-ni", "=je"]
    assert [sentence.translation for sentence in reading.contents.sentences] == ["It is a child."]
    assert [skipped.origin.line for skipped in reading.skipped] == [5, 6]


def test_lift_without_the_pivot_lists_its_languages(reading_of):
    with pytest.raises(GlossatorError, match=r"Spanish gloss.*fr \(mot.*en \(small child"):
        reading_of("d.lift", LIFT, pivot="Spanish")


@pytest.mark.parametrize(("declared", "saved"), [("UTF-8", "utf-16"), ("UTF-8", "cp1252"), ("ISO-8859-2", "iso8859-2")])
def test_xml_encodings(pairs_of, declared, saved):
    text = f'<?xml version="1.0" encoding="{declared}"?><lift>{entry("šafé", sense("coffee"))}</lift>'
    assert pairs_of("d.xml", text.replace("ʔ", "").encode(saved)) == [("šafé", "coffee")]


def test_entities_are_refused_and_a_dtd_is_not_loaded(pairs_of, write):
    secret = write("secret.txt", "hidden").as_uri()
    body = f"<lift>{entry('maji', sense('water &e;'))}</lift>"
    for declaration in (f'SYSTEM "{secret}"', '"aaaa"'):
        with pytest.raises(GlossatorError, match="entity"):
            pairs_of("d.lift", f"<!DOCTYPE lift [<!ENTITY e {declaration}>]>{body}")
    dtd = write("lift.dtd", '<!ENTITY e "hidden">').as_uri()
    assert pairs_of("d.lift", f'<!DOCTYPE lift SYSTEM "{dtd}">{body}') == [("maji", "water &e;")]


def test_broken_xml_names_its_line(reading_of):
    with pytest.raises(GlossatorError, match=r"d\.lift:3: broken XML"):
        reading_of("d.lift", "<lift>\n<entry>\n</lift>")


@pytest.mark.parametrize("attribute", ["lang", "xml:lang"])
def test_tmx(pairs_of, attribute):
    segments = {"EN-US": "<bpt>&lt;b></bpt>Good <hi>water</hi><ept>&lt;/b></ept>", "fr": "Bonne eau", "sw-KE": "Maji"}
    unit = "".join(f'<tuv {attribute}="{code}"><seg>{text}</seg></tuv>' for code, text in segments.items())
    text = f'<!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body><tu>{unit}</tu></body></tmx>'
    assert pairs_of("m.tmx", text) == [("Maji", "Good water")]


XLIFF_1 = """<xliff version="1.2"><file source-language="en" target-language="sw"><body><group>
<trans-unit><source>Good <g>water</g><ph>%s</ph></source><target state="final">Maji <g>safi</g></target>
<alt-trans><target>Mengine</target></alt-trans></trans-unit>
<trans-unit><source>Fire</source><target state="needs-translation">Fire</target></trans-unit>
<trans-unit><source>Earth</source></trans-unit></group>
<group translate="no"><trans-unit><source>OK</source><target>OK</target></trans-unit></group></body></file></xliff>"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="sw" trgLang="en"><file><unit>
<segment><source>Maji <pc>safi</pc></source><target>Good water<ph/></target></segment>
<ignorable><source> </source></ignorable>
<segment state="initial"><source>Moto</source><target>Moto</target></segment>
<segment><source>Ardhi</source></segment></unit>
<unit translate="no"><segment><source>OK</source><target>OK</target></segment></unit></file></xliff>"""


@pytest.mark.parametrize("text", [XLIFF_1, XLIFF_2])
def test_xliff(pairs_of, reading_of, text):
    assert pairs_of("m.xlf", text) == [("Maji safi", "Good water")]
    assert [skipped.origin.line for skipped in reading_of("m.xlf", text).skipped] == [4, 5, 6]


def item(kind, language, text):
    return f'<item type="{kind}" lang="{language}">{text}</item>'


def test_flextext_rebuilds_the_sentence(reading_of):
    morphs = [("prefix", "a", "3SG"), ("stem", "lala", "lie down"), ("enclitic", "=je", "")]
    analysis = "".join(f'<morph type="{t}">{item("txt", "sw", m)}{item("gls", "en", g)}</morph>' for t, m, g in morphs)
    words = [
        item("txt", "sw", "Mtoto") + item("gls", "en", "child"),
        item("txt", "sw", "alalaje") + f"<morphemes>{analysis}</morphemes>",
        item("punct", "sw", "?"),
    ]
    phrase = f"<words><word>{'</word><word>'.join(words)}</word></words>{item('gls', 'en', 'How does a child sleep?')}"
    text = f"<document><interlinear-text><phrases><phrase>{phrase}</phrase></phrases></interlinear-text></document>"
    (sentence,) = reading_of("t.xml", text).contents.sentences
    assert (sentence.text, sentence.morphemes) == ("Mtoto alalaje?", "Mtoto a-lala=je")
    assert sentence.gloss == "child 3SG-lie.down=?"


def eaf(*tiers):
    """Each tier is (name, parent, annotations); an annotation is (id, value, parent's id or (start, end), previous)."""
    xml = "".join(f'<TIME_SLOT TIME_SLOT_ID="{n}" TIME_VALUE="{n}00"/>' for n in range(9))
    xml = f'<TIME_ORDER>{xml}<TIME_SLOT TIME_SLOT_ID="untimed"/></TIME_ORDER>'
    for name, parent, annotations in tiers:
        xml += f'<TIER TIER_ID="{name}" PARENT_REF="{parent}" LINGUISTIC_TYPE_REF="{"child" if parent else "top"}">'
        for key, value, place, *previous in annotations:
            if isinstance(place, tuple):
                tag, link = "ALIGNABLE_ANNOTATION", f'TIME_SLOT_REF1="{place[0]}" TIME_SLOT_REF2="{place[1]}"'
            else:
                tag, link = "REF_ANNOTATION", f'ANNOTATION_REF="{place}" PREVIOUS_ANNOTATION="{"".join(previous)}"'
            body = f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>"
            xml += f'<ANNOTATION><{tag} ANNOTATION_ID="{key}" {link}>{body}</{tag}></ANNOTATION>'
        xml += "</TIER>"
    return f"<ANNOTATION_DOCUMENT>{xml}</ANNOTATION_DOCUMENT>"


@pytest.mark.parametrize(
    ("reference", "text", "translation"),
    [
        ("ref@{}", "tx@{}", "ft@{}"),
        ("{}_phrase-segnum-en", "{}_phrase-txt-sw", "{}_phrase-gls-en"),
        ("{}", "{} Swahili", "{} English"),
    ],
)
def test_elan_speakers_take_turns(pairs_of, reference, text, translation):
    turns = {"Ana": ((4, 5), "Ni maji.", "It is water."), "Ben": ((1, 2), "Ni nini?", "What is it?")}
    tiers = []
    for who, (span, said, meant) in turns.items():
        tiers += [
            (reference.format(who), "", [(who, "001", span)]),
            (text.format(who), reference.format(who), [(f"{who}1", said, who)]),
            (translation.format(who), reference.format(who), [(f"{who}2", meant, who)]),
        ]
    assert pairs_of("t.eaf", eaf(*tiers)) == [("Ni nini?", "What is it?"), ("Ni maji.", "It is water.")]


def test_elan_tiers_that_share_only_their_times(pairs_of):
    text = eaf(
        ("Transcription", "", [("a", "Ni", (1, 2)), ("b", "maji.", (2, 3)), ("c", "Bado.", (7, 8))]),
        ("Translation", "", [("d", "It is water.", (1, 4))]),
    )
    assert pairs_of("t.eaf", text) == [("Ni maji.", "It is water.")]


def test_elan_subdivisions_follow_their_links(reading_of):
    text = eaf(
        ("utterance", "", [("u", "", (1, 3))]),
        ("words", "utterance", [("w2", "analala", ("untimed", 3)), ("w1", "Mtoto", (1, "untimed"))]),
        ("mb", "words", [("m3", "lala", "w2", "m2"), ("m2", "ana-", "w2"), ("m1", "mtoto", "w1")]),
        ("ge", "mb", [("g1", "child", "m1"), ("g2", "PRS-", "m2"), ("g3", "sleep", "m3")]),
        ("ft", "utterance", [("f", "The child sleeps.", "u")]),
    )
    (sentence,) = reading_of("t.eaf", text).contents.sentences
    assert (sentence.text, sentence.morphemes, sentence.gloss) == ("Mtoto analala", "mtoto ana-lala", "child PRS-sleep")


def test_elan_speakers_who_overlap_keep_their_own_translations(pairs_of):
    text = eaf(
        ("tx@Ana", "", [("a", "Ni nini?", (1, 5))]),
        ("ft@Ana", "", [("b", "What is it?", (1, 5))]),
        ("tx@Ben", "", [("c", "Ni maji.", (2, 4))]),
        ("ft@Ben", "", [("d", "It is water.", (2, 4))]),
    )
    assert pairs_of("t.eaf", text) == [("Ni nini?", "What is it?"), ("Ni maji.", "It is water.")]


def test_a_memory_of_several_regions_with_a_line_break(pairs_of):
    units = [("en-US", "It is<ph type='lb'/>water.", "Ni maji."), ("en-GB", "What is it?", "Ni nini?")]
    body = "".join(
        f'<tu><tuv lang="{code}"><seg>{meant}</seg></tuv><tuv lang="sw"><seg>{said}</seg></tuv></tu>'
        for code, meant, said in units
    )
    pairs = [("Ni maji.", "It is water."), ("Ni nini?", "What is it?")]
    assert pairs_of("m.tmx", f"<tmx><body>{body}</body></tmx>") == pairs


def test_a_target_that_copies_its_source_is_not_a_translation(pairs_of):
    copied = "<trans-unit><source>Cold rain</source><target>Cold rain</target></trans-unit></body>"
    assert pairs_of("m.xlf", XLIFF_1.replace("</body>", copied)) == [("Maji safi", "Good water")]


def test_the_tag_id_is_indonesian(pairs_of):
    body = entry("maji", f"<sense>{form('en', 'water', 'gloss')}{form('id', 'air', 'gloss')}</sense>")
    assert pairs_of("d.lift", f"<lift>{body}</lift>", pivot="Indonesian") == [("maji", "air")]
