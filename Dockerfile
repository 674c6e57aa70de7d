FROM python:3.14-slim

# Generic machine code, so that kernels compiled here also serve on another processor.
ENV NETSEC_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/home/netsec/kernels \
    NUMBA_CPU_NAME=generic \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_NO_CACHE_DIR=1 \
    PYTHONUNBUFFERED=1

COPY . /source
RUN pip install "/source[video]" --constraint /source/requirements.txt \
    && useradd --create-home --uid 1000 netsec \
    && install --directory --owner netsec --mode 700 /data

USER 1000
WORKDIR /home/netsec
RUN python -m netsec_core.warm_up

VOLUME /data
EXPOSE 8050
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8050/health', timeout=10)"]
# The server stops cleanly on Ctrl-C's signal.
STOPSIGNAL SIGINT
ENTRYPOINT ["netsec"]
CMD ["serve", "--host", "0.0.0.0", "--no-browser"]
