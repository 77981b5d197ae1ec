# shellcheck shell=bash
# The simple compiler and collector start fastest, and leave the cores to the services.
# A broker gets few, large requests, so its code would otherwise stay interpreted for minutes.
java=(java -Xms128m -Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
    -XX:CompileThresholdScaling=0.2 -XX:+UseTransparentHugePages
    --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow
    -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -Dorg.slf4j.simpleLogger.showDateTime=true
    "-Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd'T'HH:mm:ssXXX"
    -cp "$DEPS/kafka/*")

if [ ! -f data/kafka/meta.properties ]; then
    password='@password@'
    "${java[@]}" kafka.tools.StorageTool format --config config/kafka.properties \
        --cluster-id "pazar${password:0:16}A"
fi

# After a crash, Kafka 4.4 may load the groups' offsets wrongly, say so, and then serve no consumer
# group. Ending it has the supervisor start it again.
exec "${java[@]}" kafka.Kafka config/kafka.properties \
    2> >(sed --unbuffered '/coordinator .* is out of sync with the underlying log/q1' || kill -KILL $$)
