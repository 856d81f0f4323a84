# From the repository's root: docker build --file deploy/Dockerfile --tag tapete .

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/tapete \
    && /opt/tapete/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/tapete /opt/tapete
ENV PATH=/opt/tapete/bin:$PATH PORT=8000
USER 65534:65534
EXPOSE 8000
ENTRYPOINT ["tapete"]
CMD ["api"]
