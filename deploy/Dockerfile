# From the root of the clone: docker build -f deploy/Dockerfile -t margrave .
FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/margrave UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable

FROM python:3.13-slim
RUN useradd --system --uid 10001 margrave && install -d -o margrave /data /backups
COPY --from=build /opt/margrave /opt/margrave
ENV PATH=/opt/margrave/bin:$PATH DATABASE_URL=sqlite:////data/margrave.db BACKUP_FOLDER=/backups HEALTH_PORT=8080
USER margrave
WORKDIR /data
VOLUME /data /backups
HEALTHCHECK --start-period=2m CMD python -c "import os, urllib.request as u; u.urlopen('http://127.0.0.1:' + os.environ['HEALTH_PORT'] + '/health')"
ENTRYPOINT ["margrave"]
CMD ["run"]
