# From the root of the source tree:
#   docker build -f docker/Dockerfile -t pairwave .
#   docker build -f docker/Dockerfile -t pairwave --build-arg target=cpu .
#
# The CUDA runtime is linked statically and the driver comes from the host, so no stage needs a CUDA image.
# There is no ENTRYPOINT, because workflow engines start a shell in the container.
# Nothing here needs BuildKit. The older builder runs every stage, so an argument chooses the variant.

FROM debian:12-slim AS build
ARG target=gpu
COPY . /source
RUN /source/docker/image.sh build "$target" /packages

FROM debian:12-slim
# The .deb names the libraries that the program links, and apt installs them.
COPY --from=build /packages/*.deb /packages/image.sh /packages/
RUN /packages/image.sh install && rm -r /packages
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
CMD ["pairwave", "--help"]
