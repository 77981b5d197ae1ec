#!/bin/sh
# Prints the C of one list of tests/fuzz/rig/types.h: types.sh NAME GENERATED_HEADER...
set -eu

name=$1
shift

echo '#include "tests/fuzz/rig/types.h"'
printf '#include "%s"\n' "$@"
echo 'static const MessageType *const items[] = {'
sed -n 's/^extern const ProtobufCMessageDescriptor *\([a-z0-9_]*\);/\&\1,/p' "$@"
echo '};'
echo "const Types $name = {items, COUNT_OF(items)};"
