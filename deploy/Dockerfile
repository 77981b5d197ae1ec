# One image holds every program and server. compose.yaml runs each in a container of its own.

FROM mambaorg/micromamba:2-debian12-slim AS build
USER root
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev make \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /opt/pazar

COPY environment.yml requirements.txt ./
COPY tools/build/setup.sh tools/build/conda.sh tools/build/
COPY tools/build/kafka tools/build/kafka
RUN CC=gcc tools/build/setup.sh /opt/pazar/.deps

COPY . .
RUN make CC=gcc && rm -rf build/obj build/gen .deps/maven

FROM debian:12-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 pazar \
    && install --directory --owner pazar --mode 700 /var/lib/pazar
COPY --from=build /opt/pazar /opt/pazar
ENV PATH=/opt/pazar/build/bin:$PATH PAZAR_HOME=/var/lib/pazar
USER 10001
WORKDIR /var/lib/pazar
CMD ["pazar", "help"]
