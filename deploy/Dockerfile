# One image holds every program and server. Compose and Kubernetes run each in a container.
# Both stages use one Debian release, because the programs need the C library that built them.

FROM gcc:16-trixie AS build
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
COPY --from=maven:3.10 /usr/share/maven /opt/maven
ENV CC=gcc PATH=/opt/maven/bin:$PATH
WORKDIR /usr/src/pazar

# The dependencies are a layer of their own, which a change to the sources leaves alone.
COPY environment.yml requirements.txt ./
COPY tools/build tools/build
RUN tools/build/setup.sh /usr/src/pazar/.deps

COPY . .
RUN make QUIET=1 install PREFIX=/opt/pazar

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 pazar \
    && install --directory --owner pazar --mode 700 /var/lib/pazar
COPY --from=build /opt/pazar /opt/pazar
ENV PATH=/opt/pazar/lib/pazar/build/bin:$PATH:/opt/pazar/lib/pazar/build/deps/env/bin \
    PAZAR_HOME=/var/lib/pazar
USER 10001
WORKDIR /var/lib/pazar
CMD ["pazar", "help"]
