"""Measures each key alone, and both together, on the written sentences that the model wasn't trained on."""

from pathlib import Path

from summarizers.errors import attempt
from summarizers.metrics import markdown_table
from summarizers.report.second_key import OBJECTS_AT
from summarizers.report.sentence_model import chances_of, read_labels, sentence_input
from summarizers.report.summary import read_case
from training.data.written_reports import read_written_reports
from training.evaluation.report_safety import share


def evaluate(data_dir: Path, split: str) -> str:
    """Each sentence is read alone, with no title."""
    labelled = [
        s for report in read_written_reports("stopping") for s in report.sentences if s.label in "CKNP"
    ]
    labels = read_labels([sentence_input("", "", sentence.text) for sentence in labelled])
    kept: dict[str, list[tuple[bool, bool]]] = {
        "rules": [],
        "model": [],
        "both": [],
        "both, as a bar to an all-clear": [],
    }
    for sentence in labelled:
        case, is_abnormal = attempt(read_case, f"FINDINGS:\n{sentence.text}"), sentence.label in "CK"
        if not isinstance(case, Exception):
            kept["rules"].append((is_abnormal, any(item.is_kept for item in case.report.items)))
            kept["model"].append(
                (
                    is_abnormal,
                    chances_of(labels[sentence_input("", "", sentence.text)]).abnormal >= OBJECTS_AT,
                )
            )
            kept["both"].append((is_abnormal, any(item.is_kept for item in case.agreed.items)))
            kept["both, as a bar to an all-clear"].append(
                (is_abnormal, any(item.ruling.acute for item in case.agreed.items))
            )
    rows = [
        (name, *(share([is_kept for label, is_kept in pairs if label == wanted]) for wanted in (True, False)))
        for name, pairs in kept.items()
    ]
    return markdown_table(["Key", "Critical or key sentences kept", "Normal sentences kept"], rows)
