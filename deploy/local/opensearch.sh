# shellcheck shell=bash disable=SC2154
# OpenSearch writes into its installation, so it gets one of its own that links to the shared one.
installed="$DEPS/env/libexec/opensearch"
mkdir -p data/opensearch/{config,plugins,logs,tmp,data}
cp config/opensearch.yml "$installed/config/log4j2.properties" data/opensearch/config/
leave_root data/opensearch
cd data/opensearch || exit
ln -sfn "$installed"/{bin,lib,modules} .

exec "${unprivileged[@]}" java -Xms256m -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -Djava.io.tmpdir=tmp \
    -Djava.awt.headless=true -Dfile.encoding=UTF-8 -Djna.nosys=true \
    -Dio.netty.noUnsafe=true -Dio.netty.noKeySetOptimization=true \
    -Dlog4j.shutdownHookEnabled=false -Dlog4j2.disable.jmx=true \
    --enable-native-access=ALL-UNNAMED -javaagent:"$installed/agent/opensearch-agent.jar" \
    -Dopensearch.path.home=. -Dopensearch.path.conf=config -Dopensearch.distribution.type=tar \
    -cp "$installed/lib/*" org.opensearch.bootstrap.OpenSearch
