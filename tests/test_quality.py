"""Each model of a default method has a check of quality that holds with it, and fails with a constant one.

The texts are model-written, and chosen so that no other model or rule can stand in for the tested one.
"""

import shutil
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from safetensors.numpy import load_file, save_file

from summarizers import summarize_answers, summarize_passage, summarize_question, summarize_report
from summarizers.answers.estimators import ESTIMATORS
from summarizers.answers.scores import COMBINERS
from summarizers.composing.inquiry import ANSWERER, JUDGE
from summarizers.composing.purposes import PURPOSES
from summarizers.grounding.fit import FIT_MODEL
from summarizers.models.loading import load_encoder
from summarizers.models.roles import EMBEDDER, SCORER, Role
from summarizers.models.usage import recording
from summarizers.passage.methods import EXTENDED
from summarizers.question.drafts import CONDITIONED, FOCUS, TYPE
from summarizers.question.tagging import LINE_MODEL, ROUTE_MODEL, SIGN_MODEL
from summarizers.report.ranker import RANKER
from summarizers.report.sentence_model import SENTENCE_MODEL
from training.evaluation.report_safety import impression_cases

pytestmark = pytest.mark.usefixtures("same_on_every_cpu")
WORD_VECTORS = Role("word embedding model", "MEDBRIEF_WORD_VECTORS", EMBEDDER.default)

GOUT = "Gout is a kind of arthritis. It is treated with colchicine. This works within a day."
ACNE = "Acne is a disease of the skin. It is treated with a retinoid cream. This works within months."
LEAFLET = (
    "Metformin is a medicine for diabetes. Keep the tablets away from heat. If you miss a dose, skip it. "
    "The commonest side effects are nausea and diarrhoea. You may drink a little alcohol."
)
ABSTRACTS = {
    "Does zinc shorten a cold?": "Colds are the commonest illness of adults. We gave lozenges to 200 adults "
    "at six clinics. Colds were significantly shorter with zinc than with placebo. Ten left the study.",
    "Is smoking linked to tooth loss?": "Tooth loss is costly. Records were collected from 900 patients "
    "at 14 dental practices. Smoking was associated with twice the loss of teeth. Most patients were women.",
}


def summarize_one_answer(question, text):
    return summarize_answers(question, [text])


def scores(result):
    return np.array([sentence.score for sentence in result.sentences])


def a_sentence_scores_best_for_its_own_question(summarize):
    questions = ("How do I store the tablets?", "What if I miss a dose?", "What are the side effects?")
    table = np.array([scores(summarize(question, LEAFLET))[1:4] for question in questions])
    return table.argmax(axis=0).tolist() == [0, 1, 2]


def a_pronoun_scores_by_what_it_stands_for():
    gout, acne = (
        scores(summarize_answers(f"How is {own} treated?", [GOUT, ACNE])) for own in ("gout", "acne")
    )
    gains = np.r_[(gout - acne)[1:3], (acne - gout)[4:6]]
    return gains.min() > 0.05


def a_dose_keeps_its_warning_and_loses_the_chatter(summarize):
    text = "Hi there! Take 400 mg of ibuprofen for the pain. People with ulcers risk bleeding. Good luck!"
    summary = summarize("What can I take for back pain?", text).summary
    return "400 mg" in summary and "ulcers" in summary and "luck" not in summary


def the_short_answer_answers_and_a_text_without_one_says_so(summarize):
    found, lacking = (summarize(own, LEAFLET) for own in ("Can I have wine?", "Can I drive a lorry?"))
    return [own.text for own in found.short_answer] == [
        "You may drink a little alcohol."
    ] and not lacking.answered


def a_text_on_another_illness_is_no_answer():
    eczema = "Eczema is a skin disease. It is caused by dry skin and allergy."
    hives = "Urticaria is a skin disorder with itchy welts. It is caused by an allergy."
    asked = {"What causes migraine?": eczema, "What causes hives?": hives}
    return [summarize_one_answer(*own).answered for own in asked.items()] == [False, True]


def opposite_claims_conflict_and_like_ones_do_not():
    ask = partial(summarize_answers, "What does coffee do to blood pressure?")
    others = ("Coffee lowers blood pressure.", "Blood pressure goes up after coffee.")
    return [len(ask(["Coffee raises blood pressure.", other]).conflicts) for other in others] == [1, 0]


def a_point_in_other_words_goes_and_another_point_stays():
    answers = ["Ice reduces the swelling of a sprain.", "A cold pack reduces a sprain's swelling."]
    summary = summarize_answers(
        "What helps a sprain?", [*answers, "A bandage gives support."], sentences=4
    ).summary
    return "bandage" in summary and sum(answer in summary for answer in answers) == 1


def a_studys_finding_is_its_likeliest_sentence():
    results = (summarize_passage(*own, explain=True) for own in ABSTRACTS.items())
    chances = [
        next(own.values for own in result.explanation.scores if own.name == "hscm") for result in results
    ]
    return all(own[2] > max(own[1], own[3]) for own in chances)


def a_word_of_the_question_attends_to_its_like():
    shown = summarize_passage(*next(iter(ABSTRACTS.items())), explain=True).explanation
    attention, words = np.array(shown.word_attention[2]), shown.sentence_words[2]
    return [words[at] for at in attention.argmax(axis=1)[1:3]] == ["zinc", "shorter"]


def a_message_gets_its_route_and_its_person():
    bill = summarize_question("I was charged twice for my visit. Can you fix the bill?")
    form = summarize_question("My daughter needs her school form signed. Can you send it by Monday?")
    return (bill.routes, bill.about, form.routes, form.about) == (("billing",), "self", ("form",), "child")


def a_danger_sign_is_quoted_beside_the_ask_and_a_harmless_message_has_none():
    ask = "Could you move my appointment to Friday?"
    urgent = summarize_question(f"Hi, the room spins and I can't make my left hand grip the cup. {ask}")
    calm = summarize_question(f"Hi, I have to work late on Thursday. {ask}")
    is_told_apart = [sentence.reason for sentence in urgent.sentences] == ["danger sign", "asks"]
    mixed = summarize_question(f"My sister is visiting. I sleep poorly. I take 5 mg of amlodipine. {ask}")
    has_roles = [sentence.reason for sentence in mixed.sentences] == ["context", "fact", "fact", "asks"]
    return is_told_apart and has_roles and len(urgent.also_mentioned) == 1 and not calm.also_mentioned


def the_focus_and_the_type_are_found():
    messages = ("Please, what causes tinnitus?", "How is my mother's psoriasis treated?")
    found = [
        ([message[own.start : own.end] for own in result.focus], result.types)
        for message, result in zip(messages, map(summarize_question, messages), strict=True)
    ]
    return found == [(["tinnitus"], ("cause",)), (["psoriasis"], ("treatment",))]


def a_question_names_what_its_pronoun_stood_for():
    question = summarize_question("My son has scarlet fever. Is it contagious?").statements[0]
    return "scarlet fever" in question.text and "contagious" in question.text


def impressions_are_right(*names):
    cases = [case for case in impression_cases() if case.id in names]
    return [case.faults_of(summarize_report(case.report)) for case in cases] == [[]] * len(names)


def a_swapped_side_is_caught_in_other_words():
    report = (
        "FINDINGS: Left armpit glands are swollen. Right breast cyst. IMPRESSION: {} axillary adenopathy."
    )
    audits = (summarize_report(report.format(side)).audit for side in ("Right", "Left"))
    return [[alert.kind for alert in audit] for audit in audits] == [["side"], []]


CHECKS = {
    "answers": {
        ESTIMATORS["local"].role: partial(a_sentence_scores_best_for_its_own_question, summarize_one_answer),
        ESTIMATORS["context"].role: a_pronoun_scores_by_what_it_stands_for,
        COMBINERS: a_pronoun_scores_by_what_it_stands_for,
        PURPOSES: partial(a_dose_keeps_its_warning_and_loses_the_chatter, summarize_one_answer),
        ANSWERER: partial(the_short_answer_answers_and_a_text_without_one_says_so, summarize_one_answer),
        SCORER: a_text_on_another_illness_is_no_answer,
        JUDGE: opposite_claims_conflict_and_like_ones_do_not,
        EMBEDDER: a_point_in_other_words_goes_and_another_point_stays,
    },
    "passage": {
        SCORER: partial(a_sentence_scores_best_for_its_own_question, summarize_passage),
        EXTENDED: a_studys_finding_is_its_likeliest_sentence,
        WORD_VECTORS: a_word_of_the_question_attends_to_its_like,
        PURPOSES: partial(a_dose_keeps_its_warning_and_loses_the_chatter, summarize_passage),
        ANSWERER: partial(the_short_answer_answers_and_a_text_without_one_says_so, summarize_passage),
    },
    "question": {
        LINE_MODEL: a_danger_sign_is_quoted_beside_the_ask_and_a_harmless_message_has_none,
        ROUTE_MODEL: a_message_gets_its_route_and_its_person,
        SIGN_MODEL: a_danger_sign_is_quoted_beside_the_ask_and_a_harmless_message_has_none,
        FOCUS: the_focus_and_the_type_are_found,
        TYPE: the_focus_and_the_type_are_found,
        CONDITIONED: a_question_names_what_its_pronoun_stood_for,
    },
    "report": {
        SENTENCE_MODEL: partial(impressions_are_right, "head-normal", "pelvic-2"),
        RANKER: partial(impressions_are_right, "head-normal", "lsp-2"),
        FIT_MODEL: a_swapped_side_is_caught_in_other_words,
        EMBEDDER: a_swapped_side_is_caught_in_other_words,
    },
}
# Each is a constant's logit. The sign model is weighed with the line model, which a logit of 0 leaves to
# decide alone. Vectors of zeros would be alike to nothing, and not even to themselves.
CONSTANTS = {SIGN_MODEL: (-8, 8), EMBEDDER: (1,), WORD_VECTORS: (1,)}
each_model = pytest.mark.parametrize(
    ("task", "role"),
    [pytest.param(task, role, id=f"{task}-{role.variable}") for task in CHECKS for role in CHECKS[task]],
)


@each_model
def test_the_check_holds_and_every_model_behind_it_has_a_check(task, role):
    with recording() as used:
        assert CHECKS[task][role]()
    ran, checked = {Path(own.name).name for own in used}, {Path(own.default).name for own in CHECKS[task]}
    assert Path(role.default).name in ran and ran <= checked


@each_model
def test_the_check_fails_with_a_constant_model(task, role, tmp_path, monkeypatch):
    folders = [save_constant(role, logit, tmp_path / str(logit)) for logit in CONSTANTS.get(role, (0,))]
    for folder in folders:
        monkeypatch.setenv(role.variable, str(folder))
        assert not CHECKS[task][role]()


def save_constant(role, logit, folder):
    """A model in the role's own format whose weights are all 0, so that only its biases speak."""
    if (own := Path(role.default, "model.safetensors")).is_file():
        shutil.copytree(own.parent, folder)
        save_file({name: np.zeros_like(array) for name, array in load_file(own).items()}, folder / own.name)
        return folder
    names = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", "what", "is"]
    sizes = {"vocab_size": len(names), "pad_token_id": 1}
    if role is CONDITIONED:
        layers = {"encoder_layers": 0, "decoder_layers": 1, "decoder_ffn_dim": 1}
        model = transformers.BartForConditionalGeneration(
            transformers.BartConfig(**sizes, **layers, d_model=16)
        )
        model.generation_config.max_new_tokens = 4
    else:
        real = load_encoder(role)
        sizes |= {"hidden_size": real.width, "num_labels": real.labels, "num_hidden_layers": 0}
        model = getattr(transformers, role.auto_class).from_config(transformers.BertConfig(**sizes))
    for name, weight in model.named_parameters():
        torch.nn.init.constant_(weight, logit if name.endswith("bias") else 0)
    model.save_pretrained(folder)
    vocabulary = {name: index for index, name in enumerate(names)}
    transformers.BertTokenizer(vocabulary, model_input_names=["input_ids", "attention_mask"]).save_pretrained(
        folder
    )
    return folder
