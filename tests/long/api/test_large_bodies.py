import pytest

from tests.support.client import Client, refusal


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_of_megabytes_gets_its_answer_and_not_a_reset(server, is_chunked):
    chunks = [b" " * 2**20] * 8
    with Client(server.url) as client:
        answer = client.post("/v1/tables", content=iter(chunks) if is_chunked else b"".join(chunks))
        assert refusal(answer) == (413, "body_too_large")
        assert client.get("/healthz").status_code == 200
