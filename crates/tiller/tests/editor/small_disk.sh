#!/usr/bin/env bash
# Runs $TILLER so that writing a file past 64 KiB fails part-way, as it does on a full disk.
trap '' XFSZ
ulimit -f 64
exec "$TILLER" "$@"
