"""Several methods' summaries side by side."""

from collections.abc import Mapping

from summarizers import InputError, Summary
from summarizers.metrics import ROUGE_NAMES, check_reference, count_words, rouge
from summarizers.ui.markup import alert, counted, escape


def side_by_side(results: Mapping[str, Summary], shown: Summary, reference: str) -> str:
    """One column a title. Statements of the `shown` summary are tinted."""
    try:
        reference, problem = check_reference(reference), ""
    except InputError as error:
        reference, problem = "", alert(str(error))
    columns, known = [], {statement.text for statement in shown.statements}
    for title, result in results.items():
        facts = [counted(count_words(result.summary), "word")]
        if reference:
            facts += [
                f"{ROUGE_NAMES[name]} {score:.1f}" for name, score in rouge(result.summary, reference).items()
            ]
        items = "".join(
            f'<li class="{"mb-chosen" if statement.text in known else ""}">{escape(statement.text)}</li>'
            for statement in result.statements
        )
        columns.append(
            f'<section class="mb-card"><header><h4>{escape(title)}</h4>'
            f"<span>{' · '.join(facts)}</span></header>"
            f'<ul class="mb-scroll">{items}</ul></section>'
        )
    return f'{problem}<div class="mb-columns">{"".join(columns)}</div>'
