from tests.report.conftest import same_on_every_cpu  # noqa: F401
