# The hand-written part of docs/openapi.yaml. `paths` is laid over the generated operations.
openapi: 3.1.0
info:
  title: Pazar
  version: v1
  description: >
    The order back end of an online shop. Storefronts use `/v1`, and staff `/admin/v1`.


    Money is an integer in minor units of the shop's one currency. Times are RFC 3339, with an
    offset. A number with `x-decimals` is exact, and has at most that many decimals. In a request,
    null means absent and an unknown field is an error. Lists are `{items, next_cursor}`; send
    `next_cursor` back as `cursor` until it is null.


    Errors are RFC 9457 problems with a stable `code`. Every answer has a `Correlation-Id` header,
    which `pazar trace` takes. A change that travels by event shows within a second.


    Limits, refused with 413 or 422: 1 MiB a body (imports take more), 2,000 lines, a quantity of
    10,000,000, and JSON nested 32 deep.
servers:
  - url: /
    description: The gateway. `pazar env` prints its address.
paths:
  /v1/orders:
    post:
      security: [{}, {buyerToken: []}]
      description: >-
        A key belongs to its buyer: the account, or a guest's e-mail. The same key and body return
        the same order. A failed attempt frees its key, so a retry is always safe.
      responses:
        "400":
          description: There is no Idempotency-Key, or the body is malformed.
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "402":
          description: "`payment_declined`: the card was declined."
          content: *problem
        "409":
          description: >-
            `price_changed`: the total is not `expected_total`; the problem has the current `quote`.
            `out_of_stock`: the problem names the SKUs.
            `coupon_unavailable`: it is unknown, expired or used up.
            `cart_already_ordered`: another order has this cart.
            `request_in_progress`: an attempt with this key is still running.
          content: *problem
        "422":
          description: >-
            `invalid_field`: a bad field, or an unknown SKU or option.
            `idempotency_key_reused`: the key was used with another body.
          content: *problem
  /v1/orders/{id}/cancel:
    post:
      responses:
        "409":
          description: "`too_late`: production has begun, or the parcel has left."
          content: *problem
  /admin/v1/orders/{id}/refunds:
    post:
      responses:
        "409":
          description: "`refund_too_large`: it is more than what is left of the payment."
          content: *problem
  /admin/v1/stock/{sku}:
    get:
      responses:
        "200": &tagged
          headers:
            ETag:
              description: For If-Match.
              schema: {type: string}
    put:
      parameters:
        - name: If-Match
          in: header
          description: Sets the stock only if it still has this ETag.
          schema: {type: string}
      responses:
        "200": *tagged
        "409":
          description: "`below_reserved`: orders hold more than `on_hand`."
          content: *problem
        "412":
          description: "`precondition_failed`: the stock has changed since that ETag."
          content: *problem
components:
  securitySchemes:
    adminToken:
      type: http
      scheme: bearer
      description: The `admin_token` of `pazar env`.
    buyerToken:
      type: http
      scheme: bearer
      description: A session's token, or the `token` of the order that is asked for.
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: A value of your own, such as a UUID, that a retry repeats.
      schema: {type: string}
  responses:
    Malformed:
      description: "`malformed_body`: it is not one JSON object."
      content: *problem
    Unauthorized:
      description: The bearer token is missing or wrong.
      content: *problem
    Invalid:
      description: "`invalid_field`: `errors` names up to 20 fields. Nothing has changed."
      content: *problem
    Unavailable:
      description: Overload, or something that it needs is too slow. Try again.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema: {type: integer}
      content: *problem
    Problem:
      description: Another refusal, such as 404 `not_found`.
      content: *problem
  schemas:
    Problem:
      description: RFC 9457. Some codes add fields of their own.
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, format: uri}
        title: {type: string}
        status: {type: integer}
        code: {description: "Stable, for programs.", type: string}
        detail: {description: For people., type: string}
        errors:
          type: array
          items:
            type: object
            required: [pointer, detail]
            properties:
              pointer: {description: "A JSON pointer, such as /lines/2/quantity.", type: string}
              detail: {type: string}
