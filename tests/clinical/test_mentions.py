import pytest

from summarizers.clinical.reader import read_mentions
from summarizers.clinical.segment import split_sections
from summarizers.clinical.tokens import Amount


def about(sentence, concept):
    return next(mention for mention in read_mentions(sentence) if mention.concept == concept)


def test_a_mention_has_its_details_and_the_cue_for_each():
    sentence = "My father had an old 1.2 cm Lt renal infarct, and no PTX."
    infarct, denied = read_mentions(sentence)
    assert (infarct.concept, infarct.status, infarct.sides, infarct.time, infarct.person) == (
        "infarct",
        "present",
        ("left",),
        "past",
        "other",
    )
    assert ([site.concept for site in infarct.sites], infarct.amounts) == (["kidney"], (Amount(12, "mm"),))
    assert (infarct.cues.side, infarct.cues.site, infarct.cues.time, infarct.cues.person) == (
        "Lt",
        "renal",
        "old",
        "father",
    )
    assert (denied.concept, denied.status, denied.cues.status, denied.sides) == (
        "pneumothorax",
        "absent",
        "no",
        (),
    )
    assert sentence[denied.start : denied.end] == "no PTX"


def test_sizes_compare_across_units():
    def sizes(text):
        return [amount for mention in read_mentions(text) for amount in mention.amounts]

    assert sizes("1.2 cm") == sizes("12mm") == sizes("1,2 centimetres") == [Amount(12, "mm")]
    assert sizes("a 2.4 x 1.9 cm mass at T12, and 5 mm x 1 cm") == sizes("24 x 19 mm, 5 x 10 mm")


def test_sides_include_abbreviations():
    mentions = read_mentions("RUL nodule, Lt effusion, bibasilar scars, R kidney stone, bright cleft")
    assert [m.own_sides for m in mentions] == [("right",), ("left",), ("bilateral",), ("right",), ()]


def test_a_measurement_belongs_to_the_subject():
    *_, size = read_mentions("The left kidney shows normal flow and measures 16 cm.")
    assert (size.concept, size.sides, size.measurements) == ("kidney", ("left",), ("16 cm",))


@pytest.mark.parametrize(
    ("sentence", "time"),
    [
        ("Infarct not seen on prior.", "new"),
        ("Infarct, not previously seen.", "current"),
        ("Infarct in this 54-year-old.", "current"),
        ("A two day old infarct.", "current"),
        ("Infarct since the prior study.", "current"),
        ("The previously seen infarct.", "current"),
        ("Acute on chronic infarct.", "current"),
        ("Stable infarct.", "unchanged"),
        ("Prior left frontal infarct.", "past"),
        ("The infarct is chronic.", "past"),
    ],
)
def test_only_a_word_about_the_finding_makes_it_old(sentence, time):
    assert (about(sentence, "infarct").time, about(sentence, "infarct").status) == (time, "present")


@pytest.mark.parametrize(
    "marked",
    [
        "No pleural effusion |Large right pneumothorax |Heart size normal",
        "NO PLEURAL EFFUSION |LARGE RIGHT PNEUMOTHORAX |HEART SIZE NORMAL",
        "no fracture is seen |there is a joint effusion",
        "The lungs are clear |Free air under the diaphragm",
        "No Baker cyst, and normal Doppler flow in the circle of Willis.",
        "A disc extrusion compresses the cord.",
        "No consolidation pleural effusion or pneumothorax.",
        "Large Right Pneumothorax With Mediastinal Shift",
        "Pneumothorax None",
        "no pleural\neffusion",
    ],
)
def test_a_missing_full_stop_is_found_and_none_is_made_up(marked):
    text = marked.replace("|", "")
    [section] = split_sections(text)
    assert [text[s.start : s.end] for s in section.segments] == [part.strip() for part in marked.split("|")]
