# syntax=docker/dockerfile:1

# The build runs on the builder's own platform and cross-compiles, so that
# docker buildx build --platform linux/amd64,linux/arm64 needs no emulation.
FROM --platform=$BUILDPLATFORM golang:1.26.8 AS build
ARG TARGETOS TARGETARCH
ARG VERSION=dev
WORKDIR /src
RUN --mount=target=. \
    --mount=type=cache,target=/go/pkg/mod \
    --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /function .

# The function makes no outgoing call and writes no file, so it needs nothing else.
FROM scratch
COPY --from=build /function /function
USER 65532:65532
EXPOSE 9443/tcp
ENTRYPOINT ["/function"]
