"""Summarizes cases a batch at a time, into the records that the contract describes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from summarizers.errors import InputError, MedBriefError, ModelError, attempt
from summarizers.files.cases import Case
from summarizers.files.remarks import Record, outcomes
from summarizers.grounding.audit import MAX_DRAFT_CHARACTERS, given_draft
from summarizers.metrics import check_reference, rouge
from summarizers.results import Summary, as_json
from summarizers.tasks import Task
from summarizers.text.checks import check_text

BATCH = 8
_COMPARED_FIELDS = ("summary", "rouge", "notices", "error")


@dataclass(frozen=True, kw_only=True)
class Options:
    """`compare` are methods to run beside the first. With `alerts`, the check reads each compared summary."""

    method: str | None = None
    compare: tuple[str, ...] = ()
    sentences: int | None = None
    words: int | None = None
    explain: bool = False
    alerts: bool = True


def compared_names(cases: Sequence[Case], options: Options) -> list[str]:
    """Of what stands beside the first method's summary: the other methods, and then the predictions."""
    return [*options.compare, *(name for case in cases[:1] for name in case.predictions)]


def method_names(task: Task, cases: Sequence[Case], options: Options) -> list[str]:
    return [options.method or task.methods.default, *compared_names(cases, options)]


def summarize_batches(
    task: Task, cases: Sequence[Case], options: Options, done: int = 0
) -> Iterator[list[Record]]:
    """The records after the first `done`. Batches keep their bounds, since rounding may depend on a batch."""
    if done >= len(cases):
        return
    summarize = _compared if compared_names(cases, options) else _records
    for start in range(done - done % BATCH, len(cases), BATCH):
        yield summarize(task, cases[start : start + BATCH], options)[max(0, done - start) :]


def _compared(task: Task, cases: Sequence[Case], options: Options) -> list[Record]:
    task = _reading_once(task)
    records, undrafted = _records(task, cases, options), list(map(_undrafted, cases))
    others = [
        _records(task, undrafted, replace(options, method=own, explain=False)) for own in options.compare
    ]
    for case, record, *theirs in zip(undrafted, records, *others, strict=True):
        if "error" in record and not _is_readable(task, case):
            continue
        theirs += [_predicted(case, text) for text in case.predictions.values()]
        record["comparisons"] = [
            {"method": name, **{key: own[key] for key in _COMPARED_FIELDS if key in own}}
            for name, own in zip(compared_names(cases, options), theirs, strict=True)
        ]
        if options.alerts:
            _add_alerts(task, case, outcomes(record))
        if len(theirs) == 1 and "error" not in record:
            record["comparison"] = record["comparisons"][0]
    return records


def _reading_once(task: Task) -> Task:
    """A case keeps what the models make of it, so no model reads it again for another method."""
    read: dict[str, Any] = {}

    def once(**fields: Any) -> Any:
        if (key := repr(fields)) not in read:
            read[key] = task.read(**fields)
        return read[key]

    return replace(task, read=once)


def _undrafted(case: Case) -> Case:
    """A draft's check doesn't depend on the method, so once is enough."""
    return replace(case, fields={name: text for name, text in case.fields.items() if name != "draft"})


def _is_readable(task: Task, case: Case) -> bool:
    try:
        check_reference(case.reference)
        return not case.error and task.read(**case.fields) is not None
    except Exception:  # the case's own error has told the cause
        return False


def _predicted(case: Case, text: Any) -> Record:
    if text == "":
        return {"summary": ""}
    if isinstance(
        error := attempt(check_text, text, "The prediction", limit=MAX_DRAFT_CHARACTERS), InputError
    ):
        return {"error": str(error)}
    return {"summary": text, **_scores(text, check_reference(case.reference))}


def _add_alerts(task: Task, case: Case, own: Sequence[Record]) -> None:
    """Every summary is checked as a draft would be. One that the check can't read has None."""
    alerts, found = task.methods.alerter(task.read(**case.fields)), {}
    for summary in dict.fromkeys(outcome["summary"] for outcome in own if "summary" in outcome):
        try:
            found[summary] = as_json(alerts(_with_signs(summary, own[0]))) if given_draft(summary) else None
        except ModelError:
            raise
        except Exception:  # the tally says how many were read
            found[summary] = None
    for outcome in own:
        if "summary" in outcome:
            outcome["alerts"] = found[outcome["summary"]]


def _with_signs(summary: str, record: Record) -> str:
    """A message's card shows its danger signs beside any method's asks, so none of them leaves one out."""
    signs = (sign["text"] for sign in record.get("also_mentioned", ()))
    return "\n".join([summary, *(sign for sign in signs if sign not in summary)])


def _records(task: Task, cases: Sequence[Case], options: Options) -> list[Record]:
    settings = {
        key: value for key in ("method", "sentences", "words", "explain") if (value := getattr(options, key))
    }
    results = iter(_results(task, [case.fields for case in cases if not case.error], settings))
    return [_record(case, InputError(case.error) if case.error else next(results)) for case in cases]


def _results(
    task: Task, cases: list[dict[str, Any]], settings: dict[str, Any]
) -> Sequence[Summary | MedBriefError]:
    try:
        return task.summarize_all(cases, **settings)
    except MedBriefError:
        raise
    except Exception as error:  # a fault of ours in one row must not stop a long run at that row for ever
        if len(cases) > 1:
            return [result for case in cases for result in _results(task, [case], settings)]
        return [InputError(f"MedBrief failed on this case ({type(error).__name__}).")]


def _record(case: Case, result: Summary | MedBriefError) -> Record:
    reference = attempt(check_reference, case.reference)
    if isinstance(result, MedBriefError) or isinstance(reference, InputError):
        return {"id": case.id, "error": str(result if isinstance(result, MedBriefError) else reference)}
    return {"id": case.id, **result.to_dict(), **_scores(result.summary, reference)}


def _scores(summary: str, reference: str) -> Record:
    return {"rouge": rouge(summary, reference)} if reference else {}
