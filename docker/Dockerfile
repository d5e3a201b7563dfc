# From the root of the source tree:
#   docker build -f docker/Dockerfile -t pairwave .
#   docker build -f docker/Dockerfile -t pairwave --target cpu .
#
# The CUDA runtime is linked statically and the driver comes from the host, so no stage needs a CUDA image.
# There is no ENTRYPOINT, because workflow engines start a shell in the container.

FROM debian:12-slim AS build-cpu
COPY . /source
RUN /source/docker/image.sh build cpu /packages

FROM debian:12-slim AS cpu
RUN --mount=from=build-cpu,source=/packages,target=/packages /packages/image.sh install
CMD ["pairwave", "--help"]

FROM debian:12-slim AS build-gpu
COPY . /source
RUN /source/docker/image.sh build gpu /packages

FROM debian:12-slim AS gpu
RUN --mount=from=build-gpu,source=/packages,target=/packages /packages/image.sh install
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
CMD ["pairwave", "--help"]
