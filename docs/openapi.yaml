# Made by `make openapi` from the route tables, the .proto files and tools/openapi.
openapi: 3.1.0
info:
  title: Pazar
  version: v1
  description: 'The order back end of an online shop. Storefronts use `/v1`, and staff `/admin/v1`.


    Money is an integer in minor units of the shop''s one currency. Times are RFC 3339, with an offset.
    A number with `x-decimals` is exact, and has at most that many decimals. In a request, null means
    absent and an unknown field is an error. Lists are `{items, next_cursor}`; send `next_cursor` back
    as `cursor` until it is null.


    Errors are RFC 9457 problems with a stable `code`. Every answer has a `Correlation-Id` header, which
    `pazar trace` takes. A change that travels by event shows within a second.


    Limits, refused with 413 or 422: 1 MiB a body (imports take more), 2,000 lines, a quantity of 10,000,000,
    and JSON nested 32 deep.

    '
servers:
- url: /
  description: The gateway. `pazar env` prints its address.
paths:
  /v1/carts:
    post:
      operationId: post_carts
      summary: Start a guest's cart, or with a session get the account's one cart.
      tags:
      - cart
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cart'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
  /v1/carts/{id}:
    get:
      operationId: get_carts_id
      summary: Read a cart, priced now.
      tags:
      - cart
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
                $ref: '#/components/schemas/Cart'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
    patch:
      operationId: patch_carts_id
      summary: Choose a cart's coupon, shipping method or country.
      tags:
      - cart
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
              $ref: '#/components/schemas/CartChoices'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cart'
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
  /v1/carts/{id}/lines:
    post:
      operationId: post_carts_id_lines
      summary: Add a line, or add to the same line's quantity.
      tags:
      - cart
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
              $ref: '#/components/schemas/Line'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cart'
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
  /v1/carts/{id}/lines/{line}:
    patch:
      operationId: patch_carts_id_lines_line
      summary: Set a line's quantity.
      tags:
      - cart
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: line
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CartQuantity'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cart'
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
    delete:
      operationId: delete_carts_id_lines_line
      summary: Remove a line.
      tags:
      - cart
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: line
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
                $ref: '#/components/schemas/Cart'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
  /v1/carts/{id}/merge:
    post:
      operationId: post_carts_id_merge
      summary: Move a guest's cart into the signed-in account's, and get that.
      tags:
      - cart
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
                $ref: '#/components/schemas/Cart'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
  /v1/categories:
    get:
      operationId: get_categories
      summary: Lists the categories that have products.
      tags:
      - catalog
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CategoryPage'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security: []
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
      security:
      - {}
      - buyerToken: []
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
  /v1/products:
    get:
      operationId: get_products
      summary: Searches, filters and sorts products. With a session, at the account's prices.
      tags:
      - catalog
      parameters:
      - name: q
        in: query
        description: Words or their beginnings, in Turkish or English. Typos are forgiven if nothing else
          matches.
        schema:
          type: string
          maxLength: 200
      - name: category
        in: query
        schema:
          type: string
          maxLength: 255
      - name: brand
        in: query
        description: Any of these.
        schema:
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 20
      - name: tag
        in: query
        description: All of these.
        schema:
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 20
      - name: attribute
        in: query
        description: Any of these, each as `Size:Small`.
        schema:
          type: array
          items:
            type: string
            maxLength: 257
          maxItems: 20
      - name: in_stock
        in: query
        schema:
          type: boolean
      - name: on_sale
        in: query
        description: Whether a campaign lowers its price.
        schema:
          type: boolean
      - name: min_price
        in: query
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: max_price
        in: query
        schema:
          type: integer
          format: int64
          minimum: 0
      - name: sort
        in: query
        schema:
          $ref: '#/components/schemas/ProductOrder'
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        schema:
          type: string
          maxLength: 4096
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
                $ref: '#/components/schemas/ProductPage'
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
  /v1/products/{handle}:
    get:
      operationId: get_products_handle
      summary: Gives a product with its variants and their options.
      tags:
      - catalog
      parameters:
      - name: handle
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
                $ref: '#/components/schemas/ProductView'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - {}
      - buyerToken: []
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
  /admin/v1/dead-letter-causes/{cause}/discard:
    post:
      operationId: post_admin_dead_letter_causes_cause_discard
      summary: Give up all the dead letters of a cause
      tags:
      - trace
      parameters:
      - name: cause
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolveRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResolveOutcome'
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
  /admin/v1/dead-letter-causes/{cause}/replay:
    post:
      operationId: post_admin_dead_letter_causes_cause_replay
      summary: Try all the dead letters of a cause again
      tags:
      - trace
      parameters:
      - name: cause
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ResolveRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResolveOutcome'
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
  /admin/v1/dead-letters:
    get:
      operationId: get_admin_dead_letters
      summary: List the dead letters of all services, and their causes
      tags:
      - trace
      parameters:
      - name: service
        in: query
        schema:
          type: string
          maxLength: 255
      - name: cause
        in: query
        schema:
          type: string
          maxLength: 255
      - name: cursor
        in: query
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
          maximum: 10000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeadLetterList'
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
  /admin/v1/dead-letters/{id}:
    get:
      operationId: get_admin_dead_letters_id
      summary: Show a dead letter with its payload
      tags:
      - trace
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: reveal
        in: query
        description: Shows personal data, which is otherwise masked.
        schema:
          type: boolean
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeadLetterView'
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
  /admin/v1/dead-letters/{id}/discard:
    post:
      operationId: post_admin_dead_letters_id_discard
      summary: Give a dead letter up
      tags:
      - trace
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
              $ref: '#/components/schemas/ResolveRequest'
      responses:
        '204':
          description: No Content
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
  /admin/v1/dead-letters/{id}/replay:
    post:
      operationId: post_admin_dead_letters_id_replay
      summary: Try a dead letter again, in the service that parked it
      tags:
      - trace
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
              $ref: '#/components/schemas/ResolveRequest'
      responses:
        '204':
          description: No Content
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
  /admin/v1/imports/products:
    post:
      operationId: post_admin_imports_products
      summary: Creates or adds to many products, all or none.
      tags:
      - catalog
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductImport'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProductImportResult'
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
  /admin/v1/me:
    get:
      operationId: get_admin_me
      summary: Say whose token this is
      tags:
      - trace
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffView'
        '401':
          $ref: '#/components/responses/Unauthorized'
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
  /admin/v1/orders:
    get:
      operationId: get_admin_orders
      summary: Find orders by number, e-mail, status and date
      tags:
      - report
      parameters:
      - name: number
        in: query
        description: 'With or without a leading #.'
        schema:
          type: string
          maxLength: 64
      - name: email
        in: query
        description: The whole address, in any case.
        schema:
          type: string
          maxLength: 320
      - name: status
        in: query
        schema:
          $ref: '#/components/schemas/SaleStatus'
      - name: from
        in: query
        description: The first day.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: to
        in: query
        description: The last day, which is included.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: format
        in: query
        schema:
          $ref: '#/components/schemas/ReportFormat'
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
                $ref: '#/components/schemas/FoundOrders'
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
  /admin/v1/overview:
    get:
      operationId: get_admin_overview
      summary: Show every service's health, lag and counters
      tags:
      - trace
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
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
  /admin/v1/product-cache/warm:
    post:
      operationId: post_admin_product_cache_warm
      summary: Loads the first page of each category.
      tags:
      - catalog
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CategoryWarmReport'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/products:
    get:
      operationId: get_admin_products
      summary: Lists the products, hidden ones too.
      tags:
      - catalog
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
                $ref: '#/components/schemas/StaffProductPage'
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
  /admin/v1/products/{handle}:
    put:
      operationId: put_admin_products_handle
      summary: Creates or replaces a product.
      tags:
      - catalog
      parameters:
      - name: handle
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Product'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffProduct'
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
      operationId: get_admin_products_handle
      summary: Reads a product as it was written.
      tags:
      - catalog
      parameters:
      - name: handle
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
                $ref: '#/components/schemas/StaffProduct'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    delete:
      operationId: delete_admin_products_handle
      summary: Deletes a product. Its SKUs keep their prices and stock.
      tags:
      - catalog
      parameters:
      - name: handle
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
  /admin/v1/reports/products:
    get:
      operationId: get_admin_reports_products
      summary: Report sales by product
      tags:
      - report
      parameters:
      - name: from
        in: query
        description: The first day.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: to
        in: query
        description: The last day, which is included.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: format
        in: query
        schema:
          $ref: '#/components/schemas/ReportFormat'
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
      - name: sku
        in: query
        description: Only this SKU.
        schema:
          type: string
          maxLength: 128
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SalesByProduct'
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
  /admin/v1/reports/sales:
    get:
      operationId: get_admin_reports_sales
      summary: Report sales by day
      tags:
      - report
      parameters:
      - name: from
        in: query
        description: The first day.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: to
        in: query
        description: The last day, which is included.
        schema:
          type: string
          format: date
          maxLength: 255
      - name: format
        in: query
        schema:
          $ref: '#/components/schemas/ReportFormat'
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
                $ref: '#/components/schemas/SalesByDay'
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
  /admin/v1/search-index:
    get:
      operationId: get_admin_search_index
      summary: Tells how far the search index is.
      tags:
      - catalog
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchIndexStatus'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
  /admin/v1/search-index/check:
    post:
      operationId: post_admin_search_index_check
      summary: Tells whether imported SKUs can be found yet.
      tags:
      - catalog
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SearchIndexCheck'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchIndexBacklog'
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
  /admin/v1/search-index/rebuild:
    post:
      operationId: post_admin_search_index_rebuild
      summary: Builds a new index while buyers search the old one.
      tags:
      - catalog
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SearchIndexStatus'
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
  /admin/v1/shipments/{order}/accept-cancel:
    post:
      operationId: post_admin_shipments_order_accept_cancel
      summary: Promise, for the monolith, that a parcel which is `cancelling` will never leave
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
  /admin/v1/staff:
    get:
      operationId: get_admin_staff
      summary: List the staff. It needs the admin token
      tags:
      - trace
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffList'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '503':
          $ref: '#/components/responses/Unavailable'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - adminToken: []
    post:
      operationId: post_admin_staff
      summary: Make a named token. It needs the admin token
      tags:
      - trace
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StaffRequest'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffView'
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
  /admin/v1/staff-actions:
    get:
      operationId: get_admin_staff_actions
      summary: List who did what, and why
      tags:
      - trace
      parameters:
      - name: by
        in: query
        description: A name, or `admin` for the shop's admin token.
        schema:
          type: string
          maxLength: 255
      - name: subject
        in: query
        description: An order's id, another key of a dead letter, or a name.
        schema:
          type: string
          maxLength: 255
      - name: cursor
        in: query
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
          maximum: 1000
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StaffActionList'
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
  /admin/v1/staff/{name}:
    delete:
      operationId: delete_admin_staff_name
      summary: Revoke a named token. It needs the admin token
      tags:
      - trace
      parameters:
      - name: name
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
  /admin/v1/traces/{id}:
    get:
      operationId: get_admin_traces_id
      summary: Trace an order by its id or number, a correlation id or an event id
      tags:
      - trace
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: reveal
        in: query
        description: Shows personal data, which is otherwise masked.
        schema:
          type: boolean
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TraceReport'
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
          type:
          - string
          - 'null'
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
    Cart:
      type: object
      properties:
        id:
          description: Whoever has a guest cart's id can read and edit it, so keep it as private as a
            token.
          type: string
        version:
          description: Rises with every edit. Checkout takes it as `cart_version`.
          type: integer
          format: int64
        lines:
          description: In the order in which they were added.
          type: array
          items:
            $ref: '#/components/schemas/CartLine'
        coupon:
          type: string
        shipping_method:
          type: string
        country:
          type: string
        quote:
          description: Of the lines that have a price, at this moment's prices for this buyer.
          $ref: '#/components/schemas/Quote'
        flags:
          description: About the coupon and the shipping method.
          type: array
          items:
            $ref: '#/components/schemas/CartFlag'
        can_be_ordered:
          description: It has lines, and nothing is flagged. Checkout still has the last word.
          type: boolean
      required:
      - version
      - lines
      - flags
      - can_be_ordered
    CartChoices:
      description: A field that is left out stays as it is, and null or "" clears it.
      type: object
      properties:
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
      additionalProperties: false
    CartFlag:
      description: Why checkout would refuse a part of the cart as it is now.
      type: object
      properties:
        code:
          description: 'On a line: `not_for_sale`, `invalid_options`, `invalid_quantity` or `out_of_stock`.
            On the cart: `coupon_unavailable` or `shipping_unavailable`.'
          type: string
        detail:
          description: In words for the buyer.
          type: string
        available:
          description: 'With `out_of_stock`: how many units are left, for all of the SKU''s lines together.'
          type: integer
          format: int64
    CartLine:
      type: object
      properties:
        id:
          description: The same for lines that agree in SKU, options and metadata.
          type: string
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
        flag:
          description: Absent when the line can be bought.
          $ref: '#/components/schemas/CartFlag'
        quote_line:
          description: The line's position in the quote's lines, from 0. Absent when it has no price.
          type: integer
          format: int64
      required:
      - sku
      - quantity
    CartQuantity:
      type: object
      properties:
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 10000000
      required:
      - quantity
      additionalProperties: false
    Category:
      type: object
      properties:
        name:
          type: string
        count:
          description: How many products it has.
          type: integer
          format: int64
      required:
      - count
    CategoryPage:
      type: object
      properties:
        items:
          description: In order of name.
          type: array
          items:
            $ref: '#/components/schemas/Category'
        next_cursor:
          description: 'Always empty: one page holds them all.'
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    CategoryWarmReport:
      type: object
      properties:
        categories:
          description: The categories whose first page was loaded.
          type: integer
          format: int64
      required:
      - categories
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
    CheckoutStep:
      description: A call that the buyer waited for.
      type: object
      properties:
        service:
          description: '`stock` or `payment`.'
          type: string
        started_at:
          type: string
          format: date-time
        milliseconds:
          type: integer
          format: int64
        outcome:
          description: '`reserved`, `authorized`, `requires_action`, or the code of the problem.'
          type: string
      required:
      - milliseconds
    ConsumerLag:
      description: What a consumer group has yet to handle, by the offsets that Kafka holds.
      type: object
      properties:
        group:
          type: string
        topic:
          description: Absent in a sum over topics.
          type: string
        events:
          type: integer
          format: int64
        seconds:
          description: The age of the oldest of them.
          type: number
      required:
      - events
      - seconds
    Counters:
      type: object
      properties:
        sql_statements:
          type: integer
          format: int64
        cache_hits:
          description: Lookups that were answered without a load from the source, and those that were
            not.
          type: integer
          format: int64
        cache_misses:
          type: integer
          format: int64
        latency:
          description: Of buyers' requests, which are those under /v1.
          type: array
          items:
            $ref: '#/components/schemas/LatencyBucket'
      required:
      - sql_statements
      - cache_hits
      - cache_misses
      - latency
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
          type:
          - string
          - 'null'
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
          description: null or "" puts the account back on the list prices.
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
          type:
          - string
          - 'null'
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
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    CustomerTerms:
      description: A field that is left out stays as it is.
      type: object
      properties:
        price_list:
          description: null or "" puts the account back on the list prices.
          type: string
          maxLength: 128
        may_pay_by_invoice:
          type: boolean
      additionalProperties: false
    DeadLetterCause:
      type: object
      properties:
        cause:
          type: string
        service:
          type: string
        code:
          type: string
        error:
          description: Of its oldest letter.
          type: string
        count:
          type: integer
          format: int64
        first_parked_at:
          type: string
          format: date-time
        last_parked_at:
          type: string
          format: date-time
        type:
          description: The events' type or the jobs' kind.
          type: string
      required:
      - count
    DeadLetterList:
      type: object
      properties:
        items:
          description: Oldest first.
          type: array
          items:
            $ref: '#/components/schemas/DeadLetterView'
        next_cursor:
          type:
          - string
          - 'null'
        causes:
          description: Of all the letters that match, not of this page alone. The largest comes first.
          type: array
          items:
            $ref: '#/components/schemas/DeadLetterCause'
        warnings:
          description: Why the list may be incomplete, such as a service that did not answer.
          type: array
          items:
            type: string
      required:
      - items
      - next_cursor
      - causes
      - warnings
    DeadLetterView:
      description: An event or job that a service parked.
      type: object
      properties:
        id:
          type: string
        service:
          type: string
        key:
          description: Most often an order id.
          type: string
        error:
          type: string
        code:
          type: string
        cause:
          description: Letters that failed in the same way have the same cause.
          type: string
        parked_at:
          type: string
          format: date-time
        failures:
          description: How many times it failed, replays included.
          type: integer
          format: int64
        kind:
          description: '`event` or `job`.'
          type: string
        type:
          description: The event's type or the job's kind.
          type: string
        topic:
          type: string
        event_id:
          type: string
        correlation_id:
          type: string
        payload:
          description: The event's message as a JSON object, or why there is none. Lists leave both out.
          type: object
        payload_error:
          type: string
        raw:
          description: The bytes as they were parked, with `reveal`.
          type: string
          contentEncoding: base64
      required:
      - key
      - failures
      - type
    DispatchRequest:
      type: object
      properties:
        tracking_code:
          description: Required under the manual carrier, and from a monolith. Otherwise it replaces that
            of the label.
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
    FacetValue:
      type: object
      properties:
        value:
          type: string
        count:
          type: integer
          format: int64
      required:
      - count
    FoundOrder:
      type: object
      properties:
        id:
          type: string
        number:
          type: string
        status:
          $ref: '#/components/schemas/SaleStatus'
        placed_at:
          type: string
          format: date-time
        email:
          type: string
        name:
          description: Of the shipping address.
          type: string
        customer_id:
          description: Left out for a guest.
          type: string
        currency:
          type: string
        total:
          type: integer
          format: int64
        refunded:
          type: integer
          format: int64
      required:
      - total
      - refunded
    FoundOrders:
      description: Newest first. Checkouts that did not become orders are not listed.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FoundOrder'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    Handling:
      description: What one consumer has done with an event.
      type: object
      properties:
        service:
          type: string
        state:
          $ref: '#/components/schemas/HandlingState'
        dead_letter_id:
          description: These two are there if it is parked.
          type: string
        error:
          type: string
    HandlingState:
      description: '`behind`: The consumer has not reached the event yet. `parked`: It is a dead letter
        of that consumer. `held`: It waits behind a parked event of the same key. `unknown`: Kafka or
        the consumer did not answer.'
      type: string
      enum:
      - handled
      - behind
      - parked
      - held
      - discarded
      - unknown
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
    ImportedProduct:
      description: What it leaves out stays as it is, and its SKUs join those that the product has.
      type: object
      properties:
        handle:
          description: 'Without it: the product that lists the first SKU, or else a new one named after
            that SKU.'
          type: string
          maxLength: 255
        title:
          type: string
          minLength: 1
          maxLength: 255
        skus:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 128
          minItems: 1
          maxItems: 2048
        description:
          type: string
          maxLength: 20000
        category:
          type: string
          maxLength: 255
        brand:
          type: string
          maxLength: 255
        tags:
          description: A tag holds no comma.
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 250
        images:
          description: Lists show the first.
          type: array
          items:
            type: string
            format: uri
            maxLength: 2000
          maxItems: 250
        attributes:
          description: By SKU.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/VariantAttributes'
          maxProperties: 2048
        hidden:
          description: Buyers cannot find or see it.
          type: boolean
        title_is_of_sku:
          description: A product that has other SKUs too then keeps its own title.
          type: boolean
      required:
      - title
      - skus
      additionalProperties: false
    LatencyBucket:
      type: object
      properties:
        up_to_seconds:
          description: The last bucket has no bound, and shows 0.
          type: number
        requests:
          description: The requests that took longer than the bucket before allows, and no longer than
            this one.
          type: integer
          format: int64
      required:
      - up_to_seconds
      - requests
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
        options:
          description: If given, only lines that were ordered with just these options.
          type: object
          additionalProperties:
            type: string
            maxLength: 128
          maxProperties: 32
        metadata:
          description: If given, only lines that were ordered with just this metadata.
          type: object
          additionalProperties:
            type: string
            maxLength: 2000
          maxProperties: 32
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
    Overview:
      type: object
      properties:
        at:
          type: string
          format: date-time
        kafka_up:
          type: boolean
        services:
          type: array
          items:
            $ref: '#/components/schemas/ServiceHealth'
        lags:
          description: By group and topic.
          type: array
          items:
            $ref: '#/components/schemas/ConsumerLag'
        counters:
          description: 'The sum over all services and replicas. They only rise: chart the difference of
            two readings.'
          $ref: '#/components/schemas/Counters'
        counting_since:
          description: Two readings can be compared only if this is the same in both.
          type: string
          format: date-time
      required:
      - kafka_up
      - services
      - lags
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
        by_monolith:
          description: During a takeover, the monolith packs it and Pazar buys no label.
          type: boolean
        cancel_asked_by:
          description: Set while it is `cancelling`.
          $ref: '#/components/schemas/Canceller'
      required:
      - lines
      - weight_grams
      - by_monolith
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
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    ParcelStatus:
      description: '`waiting`: The order is not paid yet. `labelling`: Its label is being bought. `refused`:
        The carrier would not sell a label. Mend the address, or cancel the order. `ready`: It can be
        packed and dispatched. `with_monolith`: It is paid, and during a takeover it is the monolith''s
        to pack. `cancelling`: Its cancel waits for the monolith''s answer.'
      type: string
      enum:
      - waiting
      - labelling
      - refused
      - ready
      - dispatched
      - delivered
      - cancelled
      - with_monolith
      - cancelling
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
        retries:
          description: How often it was asked for again after the provider had refused it.
          type: integer
          format: int64
      required:
      - amount
      - retries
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
    PendingJob:
      type: object
      properties:
        service:
          type: string
        kind:
          type: string
        key:
          type: string
        running:
          type: boolean
        run_at:
          description: When it will run, if it is not running.
          type: string
          format: date-time
        failures:
          type: integer
          format: int64
        causation_id:
          description: The event that asked for it.
          type: string
      required:
      - running
      - failures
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
          type:
          - string
          - 'null'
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
          type:
          - string
          - 'null'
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
    Product:
      description: A product as staff write it. Prices and stock belong to its SKUs.
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 255
        skus:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 128
          minItems: 1
          maxItems: 2048
        description:
          type: string
          maxLength: 20000
        category:
          type: string
          maxLength: 255
        brand:
          type: string
          maxLength: 255
        tags:
          description: A tag holds no comma.
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 250
        images:
          description: Lists show the first.
          type: array
          items:
            type: string
            format: uri
            maxLength: 2000
          maxItems: 250
        attributes:
          description: By SKU.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/VariantAttributes'
          maxProperties: 2048
        hidden:
          description: Buyers cannot find or see it.
          type: boolean
      required:
      - title
      - skus
      additionalProperties: false
    ProductCard:
      type: object
      properties:
        handle:
          type: string
        title:
          type: string
        price:
          description: The cheapest SKU's, for `per` units, after campaigns and before tiers and options.
            A SKU that is sold out counts only if all are. Null while no SKU has a price.
          type:
          - integer
          - 'null'
          format: int64
        regular_price:
          description: The same SKU's price without its campaign.
          type:
          - integer
          - 'null'
          format: int64
        per:
          type: integer
          format: int64
        in_stock:
          description: Some SKU can be ordered.
          type: boolean
        category:
          type: string
        brand:
          type: string
        image:
          type: string
      required:
      - price
      - regular_price
      - per
      - in_stock
    ProductFacets:
      description: The commonest values among all the results, named after the filters that take them.
      type: object
      properties:
        category:
          type: array
          items:
            $ref: '#/components/schemas/FacetValue'
        brand:
          type: array
          items:
            $ref: '#/components/schemas/FacetValue'
        tag:
          type: array
          items:
            $ref: '#/components/schemas/FacetValue'
        attribute:
          type: array
          items:
            $ref: '#/components/schemas/FacetValue'
        in_stock:
          type: array
          items:
            $ref: '#/components/schemas/FacetValue'
      required:
      - category
      - brand
      - tag
      - attribute
      - in_stock
    ProductImport:
      description: All of it is applied, or none.
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ImportedProduct'
          maxItems: 20000
        dry_run:
          description: Checks and counts, and changes nothing.
          type: boolean
      additionalProperties: false
    ProductImportResult:
      type: object
      properties:
        created:
          type: integer
          format: int64
        updated:
          type: integer
          format: int64
      required:
      - created
      - updated
    ProductOrder:
      type: string
      enum:
      - relevance
      - title
      - price_asc
      - price_desc
      - newest
    ProductPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ProductCard'
        next_cursor:
          description: Empty after the last page.
          type:
          - string
          - 'null'
        total:
          description: On all pages together.
          type: integer
          format: int64
        facets:
          description: On the first page only.
          $ref: '#/components/schemas/ProductFacets'
        approximate:
          description: Nothing matched `q` as it was typed, so these are near matches.
          type: boolean
      required:
      - items
      - next_cursor
      - total
      - approximate
    ProductSales:
      description: A refund by amount is shared among the order's lines and its shipping.
      type: object
      properties:
        sku:
          type: string
        title:
          description: As on its latest order.
          type: string
        units:
          description: Sold, less those cancelled or refunded by line.
          type: integer
          format: int64
        gross:
          description: The lines' totals, with tax and after discounts.
          type: integer
          format: int64
        cancelled:
          type: integer
          format: int64
        refunded:
          type: integer
          format: int64
        net:
          description: gross − cancelled − refunded.
          type: integer
          format: int64
      required:
      - units
      - gross
      - cancelled
      - refunded
      - net
    ProductVariant:
      type: object
      properties:
        sku:
          type: string
        title:
          type: string
        attributes:
          description: Choosing among these picks the SKU. They are not options of a line.
          $ref: '#/components/schemas/VariantAttributes'
        price:
          description: For `sheet.per` units, after campaigns and before tiers and options.
          type: integer
          format: int64
        regular_price:
          type: integer
          format: int64
        in_stock:
          type: boolean
        sheet:
          description: The options, defaults, tiers and quantity limits of a line with this SKU.
          $ref: '#/components/schemas/PriceSheet'
      required:
      - price
      - regular_price
      - in_stock
    ProductView:
      type: object
      properties:
        handle:
          type: string
        title:
          type: string
        price:
          description: The cheapest SKU's, for `per` units, after campaigns and before tiers and options.
            A SKU that is sold out counts only if all are. Null while no SKU has a price.
          type:
          - integer
          - 'null'
          format: int64
        regular_price:
          description: The same SKU's price without its campaign.
          type:
          - integer
          - 'null'
          format: int64
        per:
          type: integer
          format: int64
        in_stock:
          description: Some SKU can be ordered.
          type: boolean
        category:
          type: string
        brand:
          type: string
        image:
          type: string
        description:
          type: string
        tags:
          type: array
          items:
            type: string
        images:
          type: array
          items:
            type: string
        skus:
          type: array
          items:
            type: string
        variants:
          description: One for each SKU that has a price, in the order of `skus`.
          type: array
          items:
            $ref: '#/components/schemas/ProductVariant'
      required:
      - price
      - regular_price
      - per
      - in_stock
      - tags
      - images
      - skus
      - variants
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
    ReportFormat:
      description: '`csv`: The whole result as one file, with amounts in major units. It takes no cursor
        or limit.'
      type: string
      enum:
      - json
      - csv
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
    ResolveOutcome:
      type: object
      properties:
        resolved:
          type: integer
          format: int64
        failed:
          description: These failed again, and stay parked.
          type: integer
          format: int64
        error:
          description: Of the first that failed.
          type: string
        remaining:
          description: Not tried, for lack of time. Ask again.
          type: integer
          format: int64
      required:
      - resolved
      - failed
      - remaining
    ResolveRequest:
      type: object
      properties:
        reason:
          description: Kept with the name of whoever asked.
          type: string
          maxLength: 500
      additionalProperties: false
    RuleStamp:
      description: POST /admin/v1/order-rules/check tells when checkout has it.
      type: object
      properties:
        key:
          type: string
          maxLength: 255
        version:
          type: integer
          format: int64
      additionalProperties: false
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
    SaleStatus:
      description: An order whose cancel is still open keeps the status that it had.
      type: string
      enum:
      - placed
      - paid
      - shipped
      - delivered
      - cancelled
    SalesByDay:
      description: Oldest first. A day without orders is left out.
      type: object
      properties:
        currency:
          type: string
        time_zone:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/SalesDay'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    SalesByProduct:
      description: Highest `net` first.
      type: object
      properties:
        currency:
          type: string
        time_zone:
          type: string
        items:
          type: array
          items:
            $ref: '#/components/schemas/ProductSales'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    SalesDay:
      description: A cancel or a refund counts on the day on which its order was placed.
      type: object
      properties:
        day:
          type: string
        orders:
          description: Placed, those cancelled later included.
          type: integer
          format: int64
        cancelled_orders:
          type: integer
          format: int64
        units:
          description: Sold, less those cancelled or refunded by line.
          type: integer
          format: int64
        gross:
          description: The orders' totals, with tax and shipping.
          type: integer
          format: int64
        cancelled:
          description: The totals of the cancelled orders.
          type: integer
          format: int64
        refunded:
          description: Paid back on the other orders.
          type: integer
          format: int64
        net:
          description: gross − cancelled − refunded.
          type: integer
          format: int64
      required:
      - orders
      - cancelled_orders
      - units
      - gross
      - cancelled
      - refunded
      - net
    SearchIndexBacklog:
      type: object
      properties:
        missing:
          description: How many of the SKUs cannot be found yet with that price and their stock.
          type: integer
          format: int64
      required:
      - missing
    SearchIndexCheck:
      type: object
      properties:
        rules:
          description: As POST /admin/v1/imports/prices gave them.
          type: array
          items:
            $ref: '#/components/schemas/RuleStamp'
          maxItems: 20000
      additionalProperties: false
    SearchIndexStatus:
      type: object
      properties:
        reachable:
          description: Whether OpenSearch answers.
          type: boolean
        index:
          description: The index that buyers search. Empty while there is none.
          type: string
        rebuilding:
          type: boolean
        copied:
          description: How many products the running or the last rebuild has copied.
          type: integer
          format: int64
        pending:
          description: Products whose last change is not searchable yet.
          type: integer
          format: int64
        products:
          description: Hidden ones included.
          type: integer
          format: int64
      required:
      - reachable
      - index
      - rebuilding
      - copied
      - pending
      - products
    ServiceHealth:
      type: object
      properties:
        name:
          type: string
        ready:
          type: boolean
        error:
          description: Why it is not ready.
          type: string
        version:
          description: The last that was seen.
          type: string
        lag:
          description: The sum over its topics. Absent if it consumes none, or Kafka did not answer.
          $ref: '#/components/schemas/ConsumerLag'
        outbox_events:
          type: integer
          format: int64
        outbox_age_seconds:
          type: integer
          format: int64
        jobs:
          type: integer
          format: int64
        failing_jobs:
          type: integer
          format: int64
        dead_letters:
          type: integer
          format: int64
        counters:
          $ref: '#/components/schemas/Counters'
      required:
      - ready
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
          type:
          - string
          - 'null'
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
    StaffActed:
      description: 'Topic staff.events, keyed by what the action touched: most often an order id.'
      type: object
      properties:
        by:
          description: A name, or `admin` for the shop's admin token.
          type: string
          minLength: 1
        action:
          description: '`refund`, `cancel`, `start`, `dispatch`, `deliver`, `mend_address`, `accept_cancel`,
            `replay`, `discard`, `add_staff` or `revoke_staff`.'
          type: string
          minLength: 1
        subject:
          description: An order's id, another key of a dead letter, or a name.
          type: string
        reason:
          type: string
        detail:
          description: Such as the amount of a refund.
          type: string
        service:
          type: string
        at:
          type: string
          format: date-time
        dead_letter_id:
          description: Of what was replayed or discarded.
          type: string
        event_id:
          type: string
      required:
      - by
      - action
    StaffActionList:
      type: object
      properties:
        items:
          description: Newest first.
          type: array
          items:
            $ref: '#/components/schemas/StaffActed'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    StaffList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StaffView'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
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
        steps:
          description: None if the checkout is still running, or its process died.
          type: array
          items:
            $ref: '#/components/schemas/CheckoutStep'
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
      - steps
    StaffProduct:
      type: object
      properties:
        handle:
          type: string
        title:
          type: string
          minLength: 1
          maxLength: 255
        skus:
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 128
          minItems: 1
          maxItems: 2048
        description:
          type: string
          maxLength: 20000
        category:
          type: string
          maxLength: 255
        brand:
          type: string
          maxLength: 255
        tags:
          description: A tag holds no comma.
          type: array
          items:
            type: string
            maxLength: 255
          maxItems: 250
        images:
          description: Lists show the first.
          type: array
          items:
            type: string
            format: uri
            maxLength: 2000
          maxItems: 250
        attributes:
          description: By SKU.
          type: object
          additionalProperties:
            $ref: '#/components/schemas/VariantAttributes'
          maxProperties: 2048
        hidden:
          description: Buyers cannot find or see it.
          type: boolean
      required:
      - title
      - skus
      - tags
      - images
    StaffProductPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/StaffProduct'
        next_cursor:
          type:
          - string
          - 'null'
      required:
      - items
      - next_cursor
    StaffRequest:
      type: object
      properties:
        name:
          description: Small letters, digits, dots, dashes, underscores and @.
          type: string
          minLength: 1
          maxLength: 64
      required:
      - name
      additionalProperties: false
    StaffView:
      type: object
      properties:
        name:
          type: string
        created_at:
          type: string
          format: date-time
        revoked_at:
          type: string
          format: date-time
        token:
          description: Only the answer that made it has this.
          type: string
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
          type:
          - string
          - 'null'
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
          type:
          - string
          - 'null'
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
    TraceReport:
      description: All that is known of an order, or of another chain of events.
      type: object
      properties:
        events:
          description: 'The causation tree: each event is followed by those that it caused, oldest first.'
          type: array
          items:
            $ref: '#/components/schemas/TracedEvent'
        order:
          description: Order's own record, with the checkout's `steps`. Absent if the id leads to no order.
          $ref: '#/components/schemas/StaffOrderView'
        jobs:
          description: Jobs for these keys that wait or run, such as a capture or an e-mail.
          type: array
          items:
            $ref: '#/components/schemas/PendingJob'
        dead_letters:
          type: array
          items:
            $ref: '#/components/schemas/DeadLetterView'
        summary:
          description: One line on what the order waits for.
          type: string
        waiting_for:
          description: 'Whom it waits for: services, `kafka`, `on-call`, `buyer`, `warehouse` or `carrier`.'
          type: array
          items:
            type: string
        settled:
          description: Nothing is on its way between the services, so asking again soon would show the
            same.
          type: boolean
        lag:
          description: What the trace service itself has yet to read. Absent if Kafka did not answer.
          $ref: '#/components/schemas/ConsumerLag'
        warnings:
          description: Why the report may be incomplete, in sentences.
          type: array
          items:
            type: string
      required:
      - events
      - jobs
      - dead_letters
      - waiting_for
      - settled
      - warnings
    TracedEvent:
      type: object
      properties:
        event_id:
          type: string
        correlation_id:
          type: string
        causation_id:
          description: Null at a root.
          type:
          - string
          - 'null'
        event_type:
          description: Such as `OrderPlaced`.
          type: string
        occurred_at:
          type: string
          format: date-time
        topic:
          type: string
        key:
          type: string
        partition:
          type: integer
          format: int32
        offset:
          type: integer
          format: int64
        depth:
          description: How many causes lie between it and its root.
          type: integer
          format: int32
        unsent_in:
          description: The service whose outbox still holds it, if Kafka does not have it yet.
          type: string
        payload:
          description: The event's message, as a JSON object.
          type: object
        payload_error:
          description: Why there is no payload.
          type: string
        consumers:
          type: array
          items:
            $ref: '#/components/schemas/Handling'
      required:
      - correlation_id
      - causation_id
      - event_type
      - key
      - partition
      - offset
      - depth
      - consumers
    VariantAttributes:
      description: 'What tells a SKU from the others of its product, such as {"Size": "Small"}.'
      type: object
      additionalProperties:
        type: string
        maxLength: 128
      maxProperties: 3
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
          type:
          - string
          - 'null'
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
          type:
          - string
          - 'null'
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
