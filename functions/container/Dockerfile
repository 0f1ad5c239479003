# The mailbox alone. Build it from the repository's root:
#   docker build -f functions/container/Dockerfile -t sealedmove-mailbox .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
COPY functions functions
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /mailbox ./functions/server

FROM scratch
# The authorities that vouch for a rediss:// server, push services and a TURN API. Go reads this folder besides SSL_CERT_FILE.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /mailbox /mailbox
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/mailbox"]
