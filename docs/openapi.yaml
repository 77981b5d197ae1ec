# Made by `make openapi` from the route tables, the .proto files and tools/openapi.
openapi: 3.1.0
info:
  title: Pazar
  version: v1
  description: 'The order back end of an online shop. Storefronts use `/v1`, and staff `/admin/v1`.


    Money is an integer in minor units of the shop''s one currency. Times are RFC 3339, with an offset.
    A number with `x-decimals` is exact, and has at most that many decimals. In a request, null means
    absent and an unknown field is an error. Lists are `{items, next_cursor}`; send `next_cursor` back
    as `cursor` until it is empty.


    Errors are RFC 9457 problems with a stable `code`. Every answer has a `Correlation-Id` header, which
    `pazar trace` takes. A change that travels by event shows within a second.


    Limits, refused with 413 or 422: 1 MiB a body (imports take more), 2,000 lines, a quantity of 10,000,000,
    and JSON nested 32 deep.

    '
servers:
- url: /
  description: The gateway. `pazar env` prints its address.
paths:
  /v1/customers:
    post:
      operationId: post_customers
      summary: Open an account.
      tags:
      - customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Registration'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
        '400':
          $ref: '#/components/responses/Malformed'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/me:
    get:
      operationId: get_me
      summary: Read the signed-in account and its points.
      tags:
      - customer
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - buyerToken: []
  /v1/me/orders:
    get:
      operationId: get_me_orders
      summary: List the signed-in account's orders.
      tags:
      - customer
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomerOrderList'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - buyerToken: []
  /v1/orders:
    post:
      operationId: post_orders
      summary: Place an order
      tags:
      - order
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckoutRequest'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OrderView'
        '400':
          description: There is no Idempotency-Key, or the body is malformed.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: '`invalid_field`: a bad field, or an unknown SKU or option. `idempotency_key_reused`:
            the key was used with another body.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
        '402':
          description: '`payment_declined`: the card was declined.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: '`price_changed`: the total is not `expected_total`; the problem has the current
            `quote`. `out_of_stock`: the problem names the SKUs. `coupon_unavailable`: it is unknown,
            expired or used up. `cart_already_ordered`: another order has this cart. `request_in_progress`:
            an attempt with this key is still running.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security: []
      description: 'A key belongs to its buyer: the account, or a guest''s e-mail. The same key and body
        return the same order. A failed attempt frees its key, so a retry is always safe.'
  /v1/orders/{id}:
    get:
      operationId: get_orders_id
      summary: Read your order
      tags:
      - order
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OrderView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - buyerToken: []
  /v1/orders/{id}/cancel:
    post:
      operationId: post_orders_id_cancel
      summary: Cancel your order, until its production starts
      tags:
      - order
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderCancelRequest'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OrderView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
        '409':
          description: '`too_late`: production has begun, or the parcel has left.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - buyerToken: []
  /v1/password-resets:
    post:
      operationId: post_password_resets
      summary: Mail a link to choose a new password, if the address has an account.
      tags:
      - customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordResetRequest'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Empty'
        '400':
          $ref: '#/components/responses/Malformed'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/password-resets/confirm:
    post:
      operationId: post_password_resets_confirm
      summary: Set a new password with the link's token, and end the account's sessions.
      tags:
      - customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordReset'
      responses:
        '200':
          description: OK
        '400':
          $ref: '#/components/responses/Malformed'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/prices/{sku}:
    get:
      operationId: get_prices_sku
      summary: Gives a SKU's options, tiers and quantity limits.
      tags:
      - pricing
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SheetForBuyers'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/quote:
    get:
      operationId: get_quote
      summary: Prices one line. With a session, at the account's prices.
      tags:
      - pricing
      parameters:
      - name: sku
        in: query
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
      - name: quantity
        in: query
        required: true
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
      - name: options
        in: query
        description: Any other name, as name=value.
        schema:
          type: object
          additionalProperties:
            type: string
            maxLength: 128
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quote'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
  /v1/quotes:
    post:
      operationId: post_quotes
      summary: Prices lines with a coupon and shipping, as checkout would.
      tags:
      - pricing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuoteRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quote'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
  /v1/sessions:
    post:
      operationId: post_sessions
      summary: Sign in.
      tags:
      - customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Credentials'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewSession'
        '400':
          $ref: '#/components/responses/Malformed'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/sessions/current:
    delete:
      operationId: delete_sessions_current
      summary: Sign out.
      tags:
      - customer
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - buyerToken: []
  /v1/shipping-methods:
    get:
      operationId: get_shipping_methods
      summary: Lists the shipping methods for buyers.
      tags:
      - pricing
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShippingMethodPage'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /v1/shop:
    get:
      operationId: get_shop
      summary: Read the shop's currency, time zone and public payment key
      tags:
      - payment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShopProfile'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /admin/v1/campaigns:
    get:
      operationId: get_admin_campaigns
      summary: Lists the campaigns.
      tags:
      - pricing
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/campaigns/{id}:
    put:
      operationId: put_admin_campaigns_id
      summary: Creates or replaces a campaign.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Campaign'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_campaigns_id
      summary: Reads a campaign.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_campaigns_id
      summary: Deletes a campaign, which ends it at once.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/checkout:
    get:
      operationId: get_admin_checkout
      summary: Show what is paused
      tags:
      - order
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pauses'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/checkout/pause:
    post:
      operationId: post_admin_checkout_pause
      summary: Stop taking orders, or those for one SKU
      tags:
      - order
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PauseRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pauses'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/checkout/resume:
    post:
      operationId: post_admin_checkout_resume
      summary: Take orders again, or those for one SKU
      tags:
      - order
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PauseRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pauses'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/coupon-uses/{code}:
    get:
      operationId: get_admin_coupon_uses_code
      summary: Count a coupon's uses
      tags:
      - order
      parameters:
      - name: code
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CouponUses'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/coupons:
    get:
      operationId: get_admin_coupons
      summary: Lists the coupons.
      tags:
      - pricing
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CouponPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/coupons/{code}:
    put:
      operationId: put_admin_coupons_code
      summary: Creates or replaces a coupon.
      tags:
      - pricing
      parameters:
      - name: code
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Coupon'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CouponView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_coupons_code
      summary: Reads a coupon.
      tags:
      - pricing
      parameters:
      - name: code
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CouponView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_coupons_code
      summary: Deletes a coupon.
      tags:
      - pricing
      parameters:
      - name: code
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/customers:
    post:
      operationId: post_admin_customers
      summary: Open an account for a customer, who is mailed a link to choose a password.
      tags:
      - customer
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomerInvitation'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_customers
      summary: List accounts, or find one by its e-mail address.
      tags:
      - customer
      parameters:
      - name: email
        in: query
        description: Only the account with this address.
        schema:
          type: string
          format: email
          maxLength: 255
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CustomerList'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/customers/{id}:
    get:
      operationId: get_admin_customers_id
      summary: Read an account.
      tags:
      - customer
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    patch:
      operationId: patch_admin_customers_id
      summary: Set an account's price list, or let it pay by invoice.
      tags:
      - customer
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CustomerTerms'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Customer'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/imports/prices:
    post:
      operationId: post_admin_imports_prices
      summary: Sets many prices, all or none, and keeps tiers and options.
      tags:
      - pricing
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PriceImport'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/imports/stock:
    post:
      operationId: post_admin_imports_stock
      summary: Set the stock of many SKUs, all or nothing
      tags:
      - stock
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StockImport'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockImportResult'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/order-quotes:
    post:
      operationId: post_admin_order_quotes
      summary: Price lines as checkout would at this moment
      tags:
      - order
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuoteRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quote'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/order-rules/check:
    post:
      operationId: post_admin_order_rules_check
      summary: Count the price rules that have not reached checkout yet
      tags:
      - order
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderRulesCheck'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OrderRulesMissing'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/orders/{id}:
    get:
      operationId: get_admin_orders_id
      summary: Read an order with its buyer and refunds
      tags:
      - order
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffOrderView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/orders/{id}/cancel:
    post:
      operationId: post_admin_orders_id_cancel
      summary: Cancel an order, until it is dispatched
      tags:
      - order
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderCancelRequest'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffOrderView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/orders/{id}/refunds:
    post:
      operationId: post_admin_orders_id_refunds
      summary: Refund an amount, or some lines
      tags:
      - order
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - $ref: '#/components/parameters/IdempotencyKey'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrderRefundRequest'
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OrderRefund'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
        '409':
          description: '`refund_too_large`: it is more than what is left of the payment.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - adminToken: []
  /admin/v1/payments/{order}:
    get:
      operationId: get_admin_payments_order
      summary: Read an order's payment and its refunds
      tags:
      - payment
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PaymentView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/price-lists:
    get:
      operationId: get_admin_price_lists
      summary: Lists the price lists.
      tags:
      - pricing
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceListPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/price-lists/{id}:
    put:
      operationId: put_admin_price_lists_id
      summary: Creates or replaces a price list.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PriceList'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceListView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_price_lists_id
      summary: Reads a price list.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceListView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_price_lists_id
      summary: Deletes a price list. Its accounts get the public prices.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/prices:
    get:
      operationId: get_admin_prices
      summary: Lists the price sheets.
      tags:
      - pricing
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PricePage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/prices/{sku}:
    put:
      operationId: put_admin_prices_sku
      summary: Sets a SKU's whole price sheet.
      tags:
      - pricing
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PriceSheet'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_prices_sku
      summary: Reads a price sheet.
      tags:
      - pricing
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PriceView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_prices_sku
      summary: Takes a SKU off sale.
      tags:
      - pricing
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/quote-cache/warm:
    post:
      operationId: post_admin_quote_cache_warm
      summary: Loads the most quoted variants and the SKUs of coming campaigns.
      tags:
      - pricing
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WarmRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WarmReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/reservations:
    get:
      operationId: get_admin_reservations
      summary: List reservations by order id
      tags:
      - stock
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockReservationPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/reservations/{order}:
    get:
      operationId: get_admin_reservations_order
      summary: Read what an order holds
      tags:
      - stock
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockReservation'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipments:
    get:
      operationId: get_admin_shipments
      summary: List the parcels to pack, or those of another status
      tags:
      - shipping
      parameters:
      - name: status
        in: query
        description: '`ready`, the parcels to pack, unless given.'
        schema:
          $ref: '#/components/schemas/ParcelStatus'
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ParcelList'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipments/{order}:
    get:
      operationId: get_admin_shipments_order
      summary: Read an order's parcel
      tags:
      - shipping
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Parcel'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    patch:
      operationId: patch_admin_shipments_order
      summary: Mend an address that the carrier refused, and buy the label again
      tags:
      - shipping
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MendAddressRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Parcel'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipments/{order}/deliver:
    post:
      operationId: post_admin_shipments_order_deliver
      summary: Mark a parcel as delivered, where no carrier does
      tags:
      - shipping
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Parcel'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipments/{order}/dispatch:
    post:
      operationId: post_admin_shipments_order_dispatch
      summary: Hand the parcel to the carrier
      tags:
      - shipping
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DispatchRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Parcel'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipments/{order}/start:
    post:
      operationId: post_admin_shipments_order_start
      summary: Begin production, after which a buyer's cancel is too late
      tags:
      - shipping
      parameters:
      - name: order
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Parcel'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipping-methods:
    get:
      operationId: get_admin_shipping_methods
      summary: Lists the shipping methods.
      tags:
      - pricing
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShippingMethodPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/shipping-methods/{id}:
    put:
      operationId: put_admin_shipping_methods_id
      summary: Creates or replaces a shipping method.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShippingMethod'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShippingMethodView'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_shipping_methods_id
      summary: Reads a shipping method.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShippingMethodView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_shipping_methods_id
      summary: Deletes a shipping method.
      tags:
      - pricing
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RulesWritten'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/stock:
    get:
      operationId: get_admin_stock
      summary: List stock levels by SKU
      tags:
      - stock
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 512
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockLevelPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/stock/{sku}:
    get:
      operationId: get_admin_stock_sku
      summary: Read a SKU's stock
      tags:
      - stock
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockLevel'
          headers:
            ETag:
              description: For If-Match.
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    put:
      operationId: put_admin_stock_sku
      summary: Set a SKU's stock
      tags:
      - stock
      parameters:
      - name: sku
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: Sets the stock only if it still has this ETag.
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StockSetting'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StockLevel'
          headers:
            ETag:
              description: For If-Match.
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
        '409':
          description: '`below_reserved`: orders hold more than `on_hand`.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '412':
          description: '`precondition_failed`: the stock has changed since that ETag.'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - adminToken: []
  /admin/v1/webhooks:
    post:
      operationId: post_admin_webhooks
      summary: Register a webhook endpoint, and get its secret
      tags:
      - notification
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRegistration'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpoint'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    get:
      operationId: get_admin_webhooks
      summary: List the webhook endpoints
      tags:
      - notification
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpointPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/webhooks/{id}:
    get:
      operationId: get_admin_webhooks_id
      summary: Read a webhook endpoint
      tags:
      - notification
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookEndpoint'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_webhooks_id
      summary: Delete a webhook endpoint and its deliveries
      tags:
      - notification
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/webhooks/{id}/deliveries:
    get:
      operationId: get_admin_webhooks_id_deliveries
      summary: List an endpoint's deliveries, newest first
      tags:
      - notification
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: status
        in: query
        schema:
          $ref: '#/components/schemas/WebhookStatus'
      - name: order_id
        in: query
        schema:
          type: string
          maxLength: 255
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 255
      - name: limit
        in: query
        description: 50 unless given.
        schema:
          type: integer
          format: int64
          minimum: 1
          maximum: 100
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDeliveryPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/webhooks/{id}/deliveries/{delivery}:
    get:
      operationId: get_admin_webhooks_id_deliveries_delivery
      summary: Read a delivery, with its body
      tags:
      - notification
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: delivery
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDelivery'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/webhooks/{id}/deliveries/{delivery}/retry:
    post:
      operationId: post_admin_webhooks_id_deliveries_delivery_retry
      summary: Send a delivery again now
      tags:
      - notification
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: delivery
        in: path
        required: true
        schema:
          type: string
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookDelivery'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /webhooks/carrier:
    post:
      operationId: post_webhooks_carrier
      summary: Receive the carrier's tracking webhook
      tags:
      - shipping
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Empty'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
  /webhooks/payment:
    post:
      operationId: post_webhooks_payment
      summary: Receive the payment provider's webhook
      tags:
      - payment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Empty'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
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
      schema:
        type: string
  responses:
    Malformed:
      description: '`malformed_body`: it is not one JSON object.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: The bearer token is missing or wrong.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: '`invalid_field`: `errors` names up to 20 fields. Nothing has changed.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: Overload, or something that it needs is too slow. Try again.
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem:
      description: Another refusal, such as 404 `not_found`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    Problem:
      description: RFC 9457. Some codes add fields of their own.
      type: object
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
          format: uri
        title:
          type: string
        status:
          type: integer
        code:
          description: Stable, for programs.
          type: string
        detail:
          description: For people.
          type: string
        errors:
          type: array
          items:
            type: object
            required:
            - pointer
            - detail
            properties:
              pointer:
                description: A JSON pointer, such as /lines/2/quantity.
                type: string
              detail:
                type: string
    AccountPrice:
      description: Takes the place of a sheet's price and tiers. The rest of the sheet still applies.
      type: object
      properties:
        price:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        tiers:
          type: array
          items:
            $ref: '#/components/schemas/PriceTier'
          maxItems: 100
      required:
      - price
      additionalProperties: false
    Address:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 255
        line1:
          type: string
          minLength: 1
          maxLength: 255
        line2:
          type: string
          maxLength: 255
        district:
          type: string
          maxLength: 255
        city:
          type: string
          minLength: 1
          maxLength: 255
        postal_code:
          type: string
          minLength: 1
          maxLength: 32
        country:
          type: string
          pattern: ^([A-Za-z]{2})?$
          minLength: 1
          maxLength: 255
        phone:
          type: string
          maxLength: 32
      required:
      - name
      - line1
      - city
      - postal_code
      - country
      additionalProperties: false
    AppliedKind:
      description: '`free_shipping`: The goods reached the shipping method''s `free_from`.'
      type: string
      enum:
      - price_list
      - campaign
      - coupon
      - free_shipping
    AppliedRule:
      type: object
      properties:
        kind:
          $ref: '#/components/schemas/AppliedKind'
        id:
          type: string
        amount:
          description: What it took off the goods and the shipping. 0 for a price list, which sets the
            subtotal.
          type: integer
          format: int64
      required:
      - amount
    Billing:
      type: object
      properties:
        company:
          type: string
          maxLength: 255
        tax_id:
          type: string
          maxLength: 32
        tax_office:
          type: string
          maxLength: 255
        address:
          $ref: '#/components/schemas/Address'
      additionalProperties: false
    Campaign:
      type: object
      properties:
        percent:
          type: number
          x-decimals: 4
          minimum: 0.0001
          maximum: 100
        skus:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 128
          minItems: 1
          maxItems: 20000
        starts_at:
          description: Its first moment.
          type: string
          format: date-time
        ends_at:
          description: The first moment at which it no longer applies.
          type: string
          format: date-time
        major:
          description: It is expected to bring a rush of buyers.
          type: boolean
      required:
      - percent
      - skus
      - starts_at
      - ends_at
      additionalProperties: false
    CampaignPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/CampaignView'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    CampaignView:
      type: object
      properties:
        id:
          type: string
        percent:
          type: number
          x-decimals: 4
          minimum: 0.0001
          maximum: 100
        skus:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 128
          minItems: 1
          maxItems: 20000
        starts_at:
          description: Its first moment.
          type: string
          format: date-time
        ends_at:
          description: The first moment at which it no longer applies.
          type: string
          format: date-time
        major:
          description: It is expected to bring a rush of buyers.
          type: boolean
        key:
          type: string
        version:
          type: integer
          format: int64
        rules:
          description: 'In the answer to a write: every rule that it is about.'
          type: array
          items:
            $ref: '#/components/schemas/RuleStamp'
      required:
      - percent
      - skus
      - starts_at
      - ends_at
      - major
      - version
      - rules
    Canceller:
      description: '`payment`: The capture failed for good.'
      type: string
      enum:
      - buyer
      - staff
      - payment
    CheckoutRequest:
      type: object
      properties:
        email:
          type: string
          format: email
          minLength: 1
          maxLength: 255
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          minItems: 1
          maxItems: 2000
        shipping_address:
          $ref: '#/components/schemas/Address'
        payment_method:
          description: The provider's payment method, such as `pm_card_visa`, or `invoice` for an approved
            account. It may be left out when the total is zero.
          type: string
          maxLength: 255
        expected_total:
          description: The total that the buyer confirmed. The order is refused at any other.
          type: integer
          format: int64
          minimum: 0
        coupon:
          type: string
          maxLength: 64
        shipping_method:
          type: string
          maxLength: 64
        cart_id:
          description: The cart that the lines came from. It is ordered only once, and then emptied.
          type: string
          maxLength: 128
        cart_version:
          description: The cart's `version`. Without it, the cart is told apart by its lines.
          type: integer
          format: int64
          minimum: 0
        return_url:
          description: Where the bank sends the browser after a 3-D Secure challenge.
          type: string
          format: uri
          maxLength: 2000
        billing:
          $ref: '#/components/schemas/Billing'
        language:
          description: 'Of the buyer''s e-mails, as two small letters: `en` or `tr`. The shop''s own unless
            given.'
          type: string
          maxLength: 255
      required:
      - email
      - lines
      - shipping_address
      - expected_total
      additionalProperties: false
    Coupon:
      description: Give `percent` or `amount`, `free_shipping`, or both.
      type: object
      properties:
        max_uses:
          description: 0 for no limit.
          type: integer
          format: int64
          minimum: 0
        max_uses_per_customer:
          type: integer
          format: int64
          minimum: 0
        percent:
          type: number
          x-decimals: 4
          minimum: 0.0001
          maximum: 100
        amount:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000
        free_shipping:
          type: boolean
        min_spend:
          description: The least that the goods must cost after campaigns.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        starts_at:
          type: string
          format: date-time
        ends_at:
          description: The first moment at which it is refused.
          type: string
          format: date-time
      additionalProperties: false
    CouponPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/CouponView'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    CouponUses:
      type: object
      properties:
        uses:
          description: The orders, and running checkouts, that hold a use.
          type: integer
          format: int64
      required:
      - uses
    CouponView:
      type: object
      properties:
        code:
          description: In the form in which codes are compared.
          type: string
        max_uses:
          description: 0 for no limit.
          type: integer
          format: int64
          minimum: 0
        max_uses_per_customer:
          type: integer
          format: int64
          minimum: 0
        percent:
          type: number
          x-decimals: 4
          minimum: 0.0001
          maximum: 100
        amount:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000000000
        free_shipping:
          type: boolean
        min_spend:
          description: The least that the goods must cost after campaigns.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        starts_at:
          type: string
          format: date-time
        ends_at:
          description: The first moment at which it is refused.
          type: string
          format: date-time
        key:
          type: string
        version:
          type: integer
          format: int64
      required:
      - max_uses
      - max_uses_per_customer
      - free_shipping
      - min_spend
      - version
    Credentials:
      type: object
      properties:
        email:
          type: string
          format: email
          minLength: 1
          maxLength: 255
        password:
          type: string
          minLength: 1
          maxLength: 256
      required:
      - email
      - password
      additionalProperties: false
    Customer:
      type: object
      properties:
        id:
          type: string
        email:
          type: string
        points:
          type: integer
          format: int64
        price_list:
          description: Absent when the account pays the list prices.
          type: string
        may_pay_by_invoice:
          type: boolean
        created_at:
          type: string
          format: date-time
      required:
      - points
      - may_pay_by_invoice
    CustomerInvitation:
      description: An account without a password. Its owner gets an e-mail with a link to choose one.
      type: object
      properties:
        email:
          type: string
          format: email
          minLength: 1
          maxLength: 255
        price_list:
          description: '"" puts the account back on the list prices.'
          type: string
          maxLength: 128
        may_pay_by_invoice:
          type: boolean
        language:
          description: '`en` or `tr`. The shop''s own unless given.'
          type: string
          maxLength: 2
      required:
      - email
      additionalProperties: false
    CustomerList:
      description: Oldest first.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Customer'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    CustomerOrder:
      description: GET /v1/orders/{id} has the lines and the rest.
      type: object
      properties:
        id:
          type: string
        number:
          type: string
        status:
          description: '`placed`, `paid`, `shipped`, `delivered` or `cancelled`.'
          type: string
        placed_at:
          type: string
          format: date-time
        currency:
          type: string
        total:
          type: integer
          format: int64
        refunded:
          type: integer
          format: int64
        points:
          description: What the order adds to the account's points now.
          type: integer
          format: int64
        tracking_code:
          type: string
        tracking_url:
          type: string
      required:
      - total
      - refunded
      - points
    CustomerOrderList:
      description: Newest first.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/CustomerOrder'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    CustomerTerms:
      description: A field that is left out stays as it is.
      type: object
      properties:
        price_list:
          description: '"" puts the account back on the list prices.'
          type: string
          maxLength: 128
        may_pay_by_invoice:
          type: boolean
      additionalProperties: false
    DispatchRequest:
      type: object
      properties:
        tracking_code:
          description: Required under the manual carrier. Otherwise it replaces that of the label.
          type: string
          maxLength: 128
        carrier:
          description: These two go with `tracking_code`, and are shown to the buyer.
          type: string
          maxLength: 128
        tracking_url:
          type: string
          format: uri
          maxLength: 2000
      additionalProperties: false
    Empty:
      type: object
    ImportedPrice:
      description: What it leaves out stays as it is in the SKU's sheet.
      type: object
      properties:
        sku:
          type: string
          minLength: 1
          maxLength: 128
        price:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        title:
          type: string
          maxLength: 255
        tax_rate:
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
        weight_grams:
          type: integer
          format: int64
          minimum: 0
          maximum: 100000000
      required:
      - sku
      - price
      additionalProperties: false
    Line:
      type: object
      properties:
        sku:
          type: string
          minLength: 1
          maxLength: 128
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        options:
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        metadata:
          description: Travels to the warehouse and the webhooks. Lines that differ in it never merge.
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          maxProperties: 32
      required:
      - sku
      - quantity
      additionalProperties: false
    MendAddressRequest:
      type: object
      properties:
        shipping_address:
          $ref: '#/components/schemas/Address'
      required:
      - shipping_address
      additionalProperties: false
    NewSession:
      type: object
      properties:
        token:
          description: 'Send it as `Authorization: Bearer`.'
          type: string
        customer_id:
          type: string
        expires_at:
          type: string
          format: date-time
    NextAction:
      description: What the browser needs for a 3-D Secure challenge.
      type: object
      properties:
        type:
          description: '"redirect_to_url", or "use_stripe_sdk" when the checkout gave no `return_url`.'
          type: string
        url:
          description: The challenge page.
          type: string
        client_secret:
          description: For Stripe.js's handleNextAction.
          type: string
    OptionCombination:
      type: object
      additionalProperties:
        type: string
        maxLength: 128
      maxProperties: 32
    OptionEffect:
      description: What choosing one value of an option does to the price.
      type: object
      properties:
        factor:
          description: Multiplies the tier's price.
          type: number
          x-decimals: 6
          minimum: 1.0e-06
          maximum: 1000
        add:
          description: Added to the price after the factors, so for each `per` units.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        setup:
          description: Charged once a line.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
      additionalProperties: false
    OptionValues:
      type: object
      additionalProperties:
        $ref: '#/components/schemas/OptionEffect'
      maxProperties: 500
    OrderCancelRequest:
      type: object
      properties:
        reason:
          type: string
          maxLength: 500
      additionalProperties: false
    OrderFailure:
      description: Why a checkout did not become an order.
      type: object
      properties:
        code:
          description: Such as `payment_declined` or `challenge_expired`.
          type: string
        detail:
          type: string
    OrderRefund:
      type: object
      properties:
        id:
          description: '`cancel` for the refund that follows a cancel.'
          type: string
        status:
          $ref: '#/components/schemas/OrderRefundStatus'
        amount:
          type: integer
          format: int64
        lines:
          type: array
          items:
            $ref: '#/components/schemas/RefundedLine'
        restock:
          type: boolean
        reason:
          type: string
        error:
          description: Why it failed.
          type: string
        created_at:
          type: string
          format: date-time
      required:
      - amount
      - lines
      - restock
    OrderRefundLine:
      description: Give `sku` or `line`.
      type: object
      properties:
        sku:
          description: Takes from the lines of this SKU, first to last.
          type: string
          maxLength: 128
        line:
          description: The position in the order's lines, from 0.
          type: integer
          format: int64
          minimum: 0
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
      required:
      - quantity
      additionalProperties: false
    OrderRefundRequest:
      description: Give `amount` or `lines`.
      type: object
      properties:
        amount:
          type: integer
          format: int64
          minimum: 1
        lines:
          description: Each gives back what was paid for it, after its share of the coupon.
          type: array
          items:
            $ref: '#/components/schemas/OrderRefundLine'
          maxItems: 2000
        restock:
          description: Puts the lines' goods, which were dispatched, back in stock.
          type: boolean
        reason:
          description: A note for staff.
          type: string
          maxLength: 500
      additionalProperties: false
    OrderRefundStatus:
      type: string
      enum:
      - pending
      - succeeded
      - failed
    OrderRuleVersion:
      type: object
      properties:
        key:
          type: string
          minLength: 1
          maxLength: 512
        version:
          type: integer
          format: int64
          minimum: 0
      required:
      - key
      - version
      additionalProperties: false
    OrderRulesCheck:
      type: object
      properties:
        rules:
          type: array
          items:
            $ref: '#/components/schemas/OrderRuleVersion'
          maxItems: 20000
      additionalProperties: false
    OrderRulesMissing:
      type: object
      properties:
        missing:
          description: How many of the rules order does not have yet, at that version or a later one.
          type: integer
          format: int64
      required:
      - missing
    OrderShipment:
      type: object
      properties:
        status:
          description: '`label_created`, `voided`, `dispatched`, `in_transit`, `out_for_delivery`, `available_for_pickup`,
            `return_to_sender`, `failure` or `delivered`.'
          type: string
        tracking_code:
          type: string
        tracking_url:
          type: string
        carrier:
          type: string
      required:
      - tracking_code
    OrderStatus:
      description: '`pending`: The checkout is still running. Only staff can see this.'
      type: string
      enum:
      - pending
      - requires_action
      - placed
      - paid
      - shipped
      - delivered
      - cancelling
      - cancelled
      - failed
    OrderView:
      description: An order as its buyer sees it.
      type: object
      properties:
        id:
          type: string
        number:
          description: For people to read out. Numbers are unique, but have gaps.
          type: string
        status:
          $ref: '#/components/schemas/OrderStatus'
        currency:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/QuoteLine'
        subtotal:
          type: integer
          format: int64
        discount:
          type: integer
          format: int64
        shipping:
          type: integer
          format: int64
        tax:
          type: integer
          format: int64
        total:
          type: integer
          format: int64
        shipping_method:
          type: string
        coupon:
          description: The coupon that was applied.
          type: string
        shipping_tax:
          description: The part of `tax` that is on the shipping.
          type: integer
          format: int64
        applied:
          type: array
          items:
            $ref: '#/components/schemas/AppliedRule'
        payment_kind:
          $ref: '#/components/schemas/PaymentKind'
        refunded:
          description: What has gone back to the buyer so far.
          type: integer
          format: int64
        shipment:
          anyOf:
          - $ref: '#/components/schemas/OrderShipment'
          - type: 'null'
        cancellable:
          description: Whether the buyer may still ask to cancel.
          type: boolean
        cancel_refused:
          description: 'Why the last cancel came too late: `in_production` or `dispatched`.'
          type: string
        created_at:
          type: string
          format: date-time
        placed_at:
          type: string
          format: date-time
        next_action:
          description: These two are there while the order `requires_action`.
          $ref: '#/components/schemas/NextAction'
        expires_at:
          type: string
          format: date-time
        failure:
          $ref: '#/components/schemas/OrderFailure'
        token:
          description: The bearer token for reading and cancelling this order. Only a checkout's answer
            has it.
          type: string
      required:
      - lines
      - subtotal
      - discount
      - shipping
      - tax
      - total
      - shipping_tax
      - applied
      - refunded
      - shipment
      - cancellable
    Parcel:
      description: An order's shipment, as the warehouse sees it.
      type: object
      properties:
        order_id:
          type: string
        order_number:
          type: string
        status:
          $ref: '#/components/schemas/ParcelStatus'
        lines:
          type: array
          items:
            $ref: '#/components/schemas/ParcelLine'
        weight_grams:
          description: Of the goods, without packaging.
          type: integer
          format: int64
        shipping_address:
          $ref: '#/components/schemas/Address'
        shipping_method:
          type: string
        carrier:
          type: string
        tracking_code:
          type: string
        tracking_url:
          type: string
        tracking_status:
          description: The carrier's latest word, such as "in_transit".
          type: string
        label_url:
          description: The label to print. There is none under the manual carrier, or once the order is
            cancelled.
          type: string
        refusal:
          description: Why the carrier would not sell a label.
          type: string
        started_at:
          description: When production began.
          type: string
          format: date-time
        dispatched_at:
          type: string
          format: date-time
        delivered_at:
          type: string
          format: date-time
      required:
      - lines
      - weight_grams
    ParcelLine:
      type: object
      properties:
        sku:
          type: string
          minLength: 1
          maxLength: 128
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        options:
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        metadata:
          description: Travels to the warehouse and the webhooks. Lines that differ in it never merge.
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          maxProperties: 32
        title:
          type: string
      required:
      - sku
      - quantity
    ParcelList:
      description: Oldest order first.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Parcel'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    ParcelStatus:
      description: '`waiting`: The order is not paid yet. `labelling`: Its label is being bought. `refused`:
        The carrier would not sell a label. Mend the address, or cancel the order. `ready`: It can be
        packed and dispatched.'
      type: string
      enum:
      - waiting
      - labelling
      - refused
      - ready
      - dispatched
      - delivered
      - cancelled
    PasswordReset:
      type: object
      properties:
        token:
          description: From the e-mail's link. It works once.
          type: string
          minLength: 1
          maxLength: 255
        password:
          description: 8 to 256 characters.
          type: string
          minLength: 1
          maxLength: 256
      required:
      - token
      - password
      additionalProperties: false
    PasswordResetRequest:
      type: object
      properties:
        email:
          type: string
          format: email
          minLength: 1
          maxLength: 255
      required:
      - email
      additionalProperties: false
    PauseRequest:
      type: object
      properties:
        sku:
          description: Leave it out to mean the whole checkout.
          type: string
          maxLength: 128
      additionalProperties: false
    Pauses:
      type: object
      properties:
        checkout:
          description: No order is taken at all.
          type: boolean
        skus:
          description: No order that has one of these is taken.
          type: array
          items:
            type: string
      required:
      - checkout
      - skus
    PaymentKind:
      description: '`none`: The total is zero. `invoice`: An approved account pays later, outside Pazar.'
      type: string
      enum:
      - card
      - none
      - invoice
    PaymentRefund:
      type: object
      properties:
        id:
          description: The order's id for it, or "cancel" for what was left when the order was cancelled.
          type: string
        amount:
          type: integer
          format: int64
        status:
          $ref: '#/components/schemas/PaymentRefundStatus'
        reason:
          description: Why it failed.
          type: string
        provider_id:
          description: The provider's id for it.
          type: string
      required:
      - amount
    PaymentRefundStatus:
      type: string
      enum:
      - pending
      - succeeded
      - failed
    PaymentStatus:
      description: '`pending`: The checkout has not ended yet. `requires_action`: The buyer has a 3-D
        Secure challenge to answer. `failed`: The capture failed for good. `voided`: Nothing is held,
        and nothing was charged.'
      type: string
      enum:
      - pending
      - requires_action
      - authorized
      - declined
      - failed
      - voided
      - captured
    PaymentView:
      type: object
      properties:
        order_id:
          type: string
        status:
          $ref: '#/components/schemas/PaymentStatus'
        kind:
          $ref: '#/components/schemas/PaymentKind'
        currency:
          type: string
        amount:
          type: integer
          format: int64
        captured:
          type: integer
          format: int64
        refunded:
          type: integer
          format: int64
        reason:
          description: Why it was declined, or why the capture failed.
          type: string
        provider_id:
          description: 'The provider''s id for it: that of Stripe''s PaymentIntent.'
          type: string
        refunds:
          type: array
          items:
            $ref: '#/components/schemas/PaymentRefund'
      required:
      - amount
      - captured
      - refunded
      - refunds
    PriceImport:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ImportedPrice'
          maxItems: 20000
        dry_run:
          description: Checks and counts, and changes nothing.
          type: boolean
      additionalProperties: false
    PriceList:
      type: object
      properties:
        prices:
          description: By SKU. Other SKUs have their public price.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/AccountPrice'
          maxProperties: 20000
      additionalProperties: false
    PriceListPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PriceListView'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    PriceListView:
      type: object
      properties:
        id:
          type: string
        prices:
          description: By SKU. Other SKUs have their public price.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/AccountPrice'
          maxProperties: 20000
        key:
          type: string
        version:
          type: integer
          format: int64
        rules:
          description: 'In the answer to a write: every rule that it is about.'
          type: array
          items:
            $ref: '#/components/schemas/RuleStamp'
      required:
      - version
      - rules
    PricePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PriceView'
        next_cursor:
          type: string
      required:
      - items
      - next_cursor
    PriceSheet:
      description: All that prices one SKU.
      type: object
      properties:
        price:
          description: For each `per` units, below the first tier.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        title:
          description: The SKU itself unless given.
          type: string
          maxLength: 255
        weight_grams:
          description: Of `per` units.
          type: integer
          format: int64
          minimum: 0
          maximum: 100000000
        tax_rate:
          description: A percentage.
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
        per:
          description: How many units a price is for. 1 unless given.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        tiers:
          description: The highest tier that a line's quantity reaches prices all its units.
          type: array
          items:
            $ref: '#/components/schemas/PriceTier'
          maxItems: 100
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/OptionValues'
          maxProperties: 32
        defaults:
          description: The value that an option takes when a line leaves it out.
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        required_options:
          description: Options that a line must give. Another, left out with no default, has no effect.
          type: array
          items:
            type: string
            maxLength: 128
          maxItems: 32
        forbidden:
          description: A line that has all the values of one of these is refused.
          type: array
          items:
            $ref: '#/components/schemas/OptionCombination'
          maxItems: 500
        min_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        max_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        quantity_step:
          description: A quantity must be a multiple of this.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
      required:
      - price
      additionalProperties: false
    PriceTier:
      type: object
      properties:
        from:
          description: The smallest quantity that gets this price.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        price:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
      required:
      - from
      - price
      additionalProperties: false
    PriceView:
      type: object
      properties:
        sku:
          type: string
        price:
          description: For each `per` units, below the first tier.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        title:
          description: The SKU itself unless given.
          type: string
          maxLength: 255
        weight_grams:
          description: Of `per` units.
          type: integer
          format: int64
          minimum: 0
          maximum: 100000000
        tax_rate:
          description: A percentage.
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
        per:
          description: How many units a price is for. 1 unless given.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        tiers:
          description: The highest tier that a line's quantity reaches prices all its units.
          type: array
          items:
            $ref: '#/components/schemas/PriceTier'
          maxItems: 100
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/OptionValues'
          maxProperties: 32
        defaults:
          description: The value that an option takes when a line leaves it out.
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        required_options:
          description: Options that a line must give. Another, left out with no default, has no effect.
          type: array
          items:
            type: string
            maxLength: 128
          maxItems: 32
        forbidden:
          description: A line that has all the values of one of these is refused.
          type: array
          items:
            $ref: '#/components/schemas/OptionCombination'
          maxItems: 500
        min_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        max_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        quantity_step:
          description: A quantity must be a multiple of this.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        campaigns:
          type: array
          items:
            $ref: '#/components/schemas/SkuCampaign'
        key:
          type: string
        version:
          type: integer
          format: int64
      required:
      - price
      - weight_grams
      - tax_rate
      - tiers
      - required_options
      - forbidden
      - campaigns
      - version
    Quote:
      type: object
      properties:
        currency:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/QuoteLine'
        subtotal:
          type: integer
          format: int64
        discount:
          type: integer
          format: int64
        shipping:
          type: integer
          format: int64
        tax:
          type: integer
          format: int64
        total:
          type: integer
          format: int64
        shipping_method:
          type: string
        coupon:
          description: The coupon that was applied.
          type: string
        shipping_tax:
          description: The part of `tax` that is on the shipping.
          type: integer
          format: int64
        applied:
          type: array
          items:
            $ref: '#/components/schemas/AppliedRule'
      required:
      - lines
      - subtotal
      - discount
      - shipping
      - tax
      - total
      - shipping_tax
      - applied
    QuoteLine:
      type: object
      properties:
        sku:
          type: string
          minLength: 1
          maxLength: 128
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        options:
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        metadata:
          description: Travels to the warehouse and the webhooks. Lines that differ in it never merge.
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          maxProperties: 32
        title:
          type: string
        subtotal:
          description: Before campaign and coupon.
          type: integer
          format: int64
        discount:
          description: The campaign's discount and this line's share of the coupon.
          type: integer
          format: int64
        tax:
          type: integer
          format: int64
        total:
          description: What the buyer pays for the line, tax included.
          type: integer
          format: int64
        tax_rate:
          description: A percentage.
          type: number
          x-decimals: 4
        default_options:
          description: The options that the line left out, with the values that they took.
          type: object
          additionalProperties:
            type: string
        tier:
          description: The `from` of the quantity tier that applied.
          type: integer
          format: int64
        campaign:
          description: The campaign that applied.
          type: string
        price_list:
          description: The price list that applied.
          type: string
      required:
      - sku
      - quantity
      - subtotal
      - discount
      - tax
      - total
      - tax_rate
    QuoteRequest:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          minItems: 1
          maxItems: 2000
        coupon:
          type: string
          maxLength: 64
        shipping_method:
          type: string
          maxLength: 64
        country:
          type: string
          pattern: ^([A-Za-z]{2})?$
          maxLength: 255
      required:
      - lines
      additionalProperties: false
    RefundedLine:
      type: object
      properties:
        line:
          description: The position in the order's lines, from 0.
          type: integer
          format: int64
        sku:
          type: string
        quantity:
          type: integer
          format: int64
        amount:
          type: integer
          format: int64
      required:
      - line
      - quantity
      - amount
    Registration:
      type: object
      properties:
        email:
          description: Case, and spaces around it, make no difference.
          type: string
          format: email
          minLength: 1
          maxLength: 255
        password:
          description: 8 to 256 characters.
          type: string
          minLength: 1
          maxLength: 256
        language:
          description: 'Of the account''s password e-mails: `en` or `tr`. The shop''s own unless given.'
          type: string
          maxLength: 2
      required:
      - email
      - password
      additionalProperties: false
    ReservationStatus:
      description: '`released`: The checkout failed or the order was cancelled.'
      type: string
      enum:
      - held
      - released
      - shipped
    ReservedItem:
      type: object
      properties:
        sku:
          type: string
        quantity:
          type: integer
          format: int64
        restocked:
          description: How many came back with refunds.
          type: integer
          format: int64
      required:
      - quantity
      - restocked
    RuleStamp:
      description: POST /admin/v1/order-rules/check tells when checkout has it.
      type: object
      properties:
        key:
          type: string
        version:
          type: integer
          format: int64
      required:
      - version
    RulesWritten:
      type: object
      properties:
        changed:
          description: How many rules are different now.
          type: integer
          format: int64
        rules:
          description: Every rule that the write is about, changed or not.
          type: array
          items:
            $ref: '#/components/schemas/RuleStamp'
      required:
      - changed
      - rules
    SheetForBuyers:
      description: What a storefront needs to offer a SKU's choices.
      type: object
      properties:
        sku:
          type: string
        price:
          description: For each `per` units, below the first tier.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        title:
          description: The SKU itself unless given.
          type: string
          maxLength: 255
        weight_grams:
          description: Of `per` units.
          type: integer
          format: int64
          minimum: 0
          maximum: 100000000
        tax_rate:
          description: A percentage.
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
        per:
          description: How many units a price is for. 1 unless given.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        tiers:
          description: The highest tier that a line's quantity reaches prices all its units.
          type: array
          items:
            $ref: '#/components/schemas/PriceTier'
          maxItems: 100
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/OptionValues'
          maxProperties: 32
        defaults:
          description: The value that an option takes when a line leaves it out.
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        required_options:
          description: Options that a line must give. Another, left out with no default, has no effect.
          type: array
          items:
            type: string
            maxLength: 128
          maxItems: 32
        forbidden:
          description: A line that has all the values of one of these is refused.
          type: array
          items:
            $ref: '#/components/schemas/OptionCombination'
          maxItems: 500
        min_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        max_quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
        quantity_step:
          description: A quantity must be a multiple of this.
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
      required:
      - price
      - weight_grams
      - tax_rate
      - tiers
      - required_options
      - forbidden
    ShippingMethod:
      type: object
      properties:
        title:
          type: string
          maxLength: 255
        price:
          description: Applies when no rate does. Without it, such an order cannot use the method.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        rates:
          description: The first that fits the country and the weight applies.
          type: array
          items:
            $ref: '#/components/schemas/ShippingTariff'
          maxItems: 200
        free_from:
          description: Shipping is free when the goods cost at least this after all discounts.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        tax_rate:
          description: The highest rate among the lines unless given.
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
      additionalProperties: false
    ShippingMethodPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ShippingMethodView'
        next_cursor:
          description: 'Always empty: one page holds them all.'
          type: string
      required:
      - items
      - next_cursor
    ShippingMethodView:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
          maxLength: 255
        price:
          description: Applies when no rate does. Without it, such an order cannot use the method.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        rates:
          description: The first that fits the country and the weight applies.
          type: array
          items:
            $ref: '#/components/schemas/ShippingTariff'
          maxItems: 200
        free_from:
          description: Shipping is free when the goods cost at least this after all discounts.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        tax_rate:
          description: The highest rate among the lines unless given.
          type: number
          x-decimals: 4
          minimum: 0
          maximum: 100
        key:
          type: string
        version:
          type: integer
          format: int64
      required:
      - rates
      - version
    ShippingTariff:
      type: object
      properties:
        countries:
          description: Every country unless given.
          type: array
          items:
            type: string
            pattern: ^([A-Za-z]{2})?$
            maxLength: 255
          maxItems: 250
        max_grams:
          description: Any weight unless given.
          type: integer
          format: int64
          minimum: 1
        price:
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
      required:
      - price
      additionalProperties: false
    ShopProfile:
      description: What a storefront needs to know before it shows a price or a card form.
      type: object
      properties:
        name:
          type: string
        currency:
          description: ISO 4217.
          type: string
        currency_digits:
          description: 'The digits of the minor unit, in which all amounts are given: 2 for TRY, 0 for
            JPY.'
          type: integer
          format: int64
        time_zone:
          description: IANA.
          type: string
        language:
          type: string
        prices_include_tax:
          type: boolean
        payment_provider:
          description: '"stripe".'
          type: string
        public_key:
          description: 'For the provider''s script in the browser: Stripe''s publishable key.'
          type: string
      required:
      - currency_digits
      - prices_include_tax
      - public_key
    SkuCampaign:
      description: A campaign as one of its SKUs sees it.
      type: object
      properties:
        id:
          type: string
        percent:
          type: number
          x-decimals: 4
        starts_at:
          type: string
          format: date-time
        ends_at:
          type: string
          format: date-time
      required:
      - percent
    StaffOrderView:
      description: An order as staff see it.
      type: object
      properties:
        id:
          type: string
        number:
          description: For people to read out. Numbers are unique, but have gaps.
          type: string
        status:
          $ref: '#/components/schemas/OrderStatus'
        currency:
          type: string
        lines:
          type: array
          items:
            $ref: '#/components/schemas/QuoteLine'
        subtotal:
          type: integer
          format: int64
        discount:
          type: integer
          format: int64
        shipping:
          type: integer
          format: int64
        tax:
          type: integer
          format: int64
        total:
          type: integer
          format: int64
        shipping_method:
          type: string
        coupon:
          description: The coupon that was applied.
          type: string
        shipping_tax:
          description: The part of `tax` that is on the shipping.
          type: integer
          format: int64
        applied:
          type: array
          items:
            $ref: '#/components/schemas/AppliedRule'
        payment_kind:
          $ref: '#/components/schemas/PaymentKind'
        refunded:
          description: What has gone back to the buyer so far.
          type: integer
          format: int64
        shipment:
          anyOf:
          - $ref: '#/components/schemas/OrderShipment'
          - type: 'null'
        cancellable:
          description: Whether the buyer may still ask to cancel.
          type: boolean
        cancel_refused:
          description: 'Why the last cancel came too late: `in_production` or `dispatched`.'
          type: string
        created_at:
          type: string
          format: date-time
        placed_at:
          type: string
          format: date-time
        next_action:
          description: These two are there while the order `requires_action`.
          $ref: '#/components/schemas/NextAction'
        expires_at:
          type: string
          format: date-time
        failure:
          $ref: '#/components/schemas/OrderFailure'
        token:
          description: The bearer token for reading and cancelling this order. Only a checkout's answer
            has it.
          type: string
        email:
          type: string
        customer_id:
          type: string
        language:
          type: string
        shipping_address:
          $ref: '#/components/schemas/Address'
        billing:
          $ref: '#/components/schemas/Billing'
        refunds:
          type: array
          items:
            $ref: '#/components/schemas/OrderRefund'
        refundable:
          description: What may still be refunded.
          type: integer
          format: int64
        cancelled_by:
          $ref: '#/components/schemas/Canceller'
        cancel_reason:
          type: string
        correlation_id:
          description: Finds the checkout in the logs.
          type: string
      required:
      - lines
      - subtotal
      - discount
      - shipping
      - tax
      - total
      - shipping_tax
      - applied
      - refunded
      - shipment
      - cancellable
      - refunds
      - refundable
    StockImport:
      description: All of it is applied, or none.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StockImportItem'
          maxItems: 20000
        overwrite:
          description: Also sets the SKUs that already have stock. Without it, importing again cannot
            restore what was sold.
          type: boolean
        dry_run:
          description: Checks and counts, and changes nothing.
          type: boolean
      additionalProperties: false
    StockImportItem:
      type: object
      properties:
        sku:
          type: string
          minLength: 1
          maxLength: 128
        on_hand:
          description: The units in the warehouse, those reserved for orders included.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        tracked:
          description: False for goods made to order, which never run out.
          type: boolean
      required:
      - sku
      additionalProperties: false
    StockImportResult:
      type: object
      properties:
        created:
          type: integer
          format: int64
        updated:
          type: integer
          format: int64
        skipped:
          description: Already had stock, and were left alone.
          type: integer
          format: int64
      required:
      - created
      - updated
      - skipped
    StockLevel:
      type: object
      properties:
        sku:
          type: string
        tracked:
          description: False for goods made to order.
          type: boolean
        on_hand:
          description: The units in the warehouse. Null if the SKU is not tracked.
          type:
          - integer
          - 'null'
          format: int64
        reserved:
          description: Held by checkouts, and by orders that are not dispatched yet.
          type: integer
          format: int64
        available:
          description: What can still be ordered. Null if the SKU is not tracked.
          type:
          - integer
          - 'null'
          format: int64
      required:
      - tracked
      - on_hand
      - reserved
      - available
    StockLevelPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StockLevel'
        next_cursor:
          description: Empty after the last page.
          type: string
      required:
      - items
      - next_cursor
    StockReservation:
      description: What one order holds, or took.
      type: object
      properties:
        order_id:
          type: string
        status:
          $ref: '#/components/schemas/ReservationStatus'
        items:
          description: One for each SKU. Empty once released.
          type: array
          items:
            $ref: '#/components/schemas/ReservedItem'
      required:
      - items
    StockReservationPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StockReservation'
        next_cursor:
          description: Empty after the last page.
          type: string
      required:
      - items
      - next_cursor
    StockSetting:
      description: 'Either `on_hand`, or `tracked: false`.'
      type: object
      properties:
        on_hand:
          description: The units in the warehouse, those reserved for orders included.
          type: integer
          format: int64
          minimum: 0
          maximum: 1000000000000
        tracked:
          description: False for goods made to order, which never run out.
          type: boolean
      additionalProperties: false
    WarmReport:
      type: object
      properties:
        campaigns:
          type: array
          items:
            type: string
        skus:
          description: The SKUs whose sheet was loaded. A sheet answers every variant.
          type: integer
          format: int64
        variants:
          description: The most quoted variants that are still on sale.
          type: integer
          format: int64
      required:
      - campaigns
      - skus
      - variants
    WarmRequest:
      type: object
      properties:
        at:
          description: 'The moment to prepare for: the campaigns that run then are loaded. Unless it is
            given, they are those that run at any time in the next 24 hours.'
          type: string
          format: date-time
        refresh:
          description: Reloads what Redis has already, so that its lifetime starts anew.
          type: boolean
      additionalProperties: false
    WebhookAttempt:
      type: object
      properties:
        at:
          type: string
          format: date-time
        duration_ms:
          type: integer
          format: int64
        status:
          description: The receiver's HTTP status, or 0 if there was no answer.
          type: integer
          format: int64
        error:
          description: Why there was no answer.
          type: string
      required:
      - duration_ms
      - status
    WebhookDelivery:
      description: One event on its way to one endpoint.
      type: object
      properties:
        id:
          description: Sent as webhook-id, the same on every attempt.
          type: string
        endpoint_id:
          type: string
        order_id:
          type: string
        type:
          description: Such as order.placed.
          type: string
        status:
          $ref: '#/components/schemas/WebhookStatus'
        created_at:
          type: string
          format: date-time
        next_attempt_at:
          description: Only while it is pending.
          type: string
          format: date-time
        failures:
          description: Failed attempts since it was created, or last retried by staff.
          type: integer
          format: int64
        attempts:
          description: The latest 20, oldest first.
          type: array
          items:
            $ref: '#/components/schemas/WebhookAttempt'
        body:
          description: What is sent. Lists leave it out.
          type: string
      required:
      - failures
      - attempts
    WebhookDeliveryPage:
      description: Newest first.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/WebhookDelivery'
        next_cursor:
          description: Empty after the last page.
          type: string
      required:
      - items
      - next_cursor
    WebhookEndpoint:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        events:
          description: Empty for all.
          type: array
          items:
            type: string
        description:
          type: string
        created_at:
          type: string
          format: date-time
        secret:
          description: Signs the deliveries. It is shown only when the endpoint is registered.
          type: string
      required:
      - events
    WebhookEndpointPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/WebhookEndpoint'
        next_cursor:
          description: Always empty, as one page holds every endpoint.
          type: string
      required:
      - items
      - next_cursor
    WebhookRegistration:
      type: object
      properties:
        url:
          description: Where to POST. It must lead to a public address, unless the operator allows others.
          type: string
          format: uri
          minLength: 1
          maxLength: 2000
        events:
          description: Any of order.placed, order.shipped, order.delivered, order.cancelled and order.refunded.
            None means all.
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 16
        description:
          type: string
          maxLength: 255
      required:
      - url
      additionalProperties: false
    WebhookStatus:
      description: '`failed`: The attempts ran out, or the receiver answered 410.'
      type: string
      enum:
      - pending
      - delivered
      - failed
