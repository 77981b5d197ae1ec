# What neither the .proto files nor the manifests can say. reference.py adds the rest.
asyncapi: 3.1.0
info:
  title: Pazar events
  version: "1"
  description: >-
    A record's value is the protobuf message that its `event_type` header names. The schemas here
    list each message's fields; decode with code generated from the files in `proto/`.
    `docs/events.md` says how to consume them safely.
defaultContentType: application/x-protobuf
servers:
  local:
    host: 127.0.0.1:8406
    protocol: kafka
    description: The broker of `pazar up`.
components:
  messageTraits:
    event:
      correlationId:
        location: $message.header#/correlation_id
      headers:
        type: object
        required: [event_id, event_type, correlation_id, occurred_at, traceparent]
        properties:
          event_id:
            description: A UUIDv7. A repeat of the event has the same one.
            type: string
            format: uuid
          event_type:
            description: The name of the message, such as `OrderPlaced`.
            type: string
          correlation_id:
            description: Shared by all that one request set off.
            type: string
          causation_id:
            description: The `event_id` of the event that caused it. Absent on a root.
            type: string
          occurred_at:
            type: string
            format: date-time
          traceparent:
            description: W3C Trace Context.
            type: string
