# Either base can be replaced, by a mirror's copy or a pinned digest.
# The first needs Go; the second must be Debian or Ubuntu.
ARG BUILD_IMAGE=golang:1.26-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /adrbot ./cmd/adrbot

FROM ${RUNTIME_IMAGE}
# git reads repositories, tini reaps the helpers of a git that was stopped, and
# curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl git tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 adrbot \
    && useradd --uid 10001 --gid adrbot --home-dir /data --shell /usr/sbin/nologin adrbot \
    && install --directory --owner adrbot --group adrbot --mode 0700 /data
COPY --from=build /adrbot /usr/local/bin/adrbot

ENV ADRBOT_LISTEN=0.0.0.0:8080 \
    ADRBOT_DATA_DIR=/data
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${ADRBOT_LISTEN##*:}/readyz"
ENTRYPOINT ["tini", "--", "adrbot"]
CMD ["serve"]
