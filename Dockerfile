# Two images. By default, the function: of the Debian base, only the libraries that it uses and their licences reach it.
# With --target repository, a whole Debian that also has the programs which claimpin starts.
ARG BASE=debian:bookworm-slim
ARG MICROMAMBA=mambaorg/micromamba:2

FROM ${BASE} AS build
WORKDIR /source
COPY packaging/deps.sh packaging/
RUN bash -c '. packaging/deps.sh && need_build_tools'
COPY . .
RUN cmake -S . -B /build && cmake --build /build --target claimpin --parallel "$(nproc)"
RUN packaging/image-root /build /image

FROM scratch AS function
LABEL org.opencontainers.image.title="claimpin" \
      org.opencontainers.image.description="Keeps Kubernetes claims on their volumes" \
      org.opencontainers.image.version="0.2.0" \
      org.opencontainers.image.licenses="Apache-2.0 AND MIT AND ISC AND BSD-3-Clause AND LGPL-2.1-or-later"
COPY --from=build /image /
# nobody, by number, which is what Kubernetes' runAsNonRoot can verify.
USER 65534:65534
ENTRYPOINT ["/usr/bin/claimpin"]

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS repository
LABEL org.opencontainers.image.title="claimpin" \
      org.opencontainers.image.description="claimpin with flux, kustomize, helm, kubectl and git, for --repo and claimpin helm"
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY packaging/deps.sh packaging/image-programs /usr/local/share/claimpin/
RUN /usr/local/share/claimpin/image-programs
COPY --from=function /usr/bin/claimpin /usr/bin/
RUN ln -s claimpin /usr/bin/claimpin-helm
COPY LICENSE /usr/share/doc/claimpin/
ENV XDG_CACHE_HOME=/tmp/cache
WORKDIR /repository
USER 65534:65534
ENTRYPOINT ["/usr/bin/claimpin"]

# The last stage is the default.
FROM function
