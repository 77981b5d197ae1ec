# Made by `make asyncapi` from proto/, the manifests and tools/asyncapi.
asyncapi: 3.1.0
info:
  title: Pazar events
  version: '1'
  description: A record's value is the protobuf message that its `event_type` header names. The schemas
    here list each message's fields; decode with code generated from the files in `proto/`. `docs/events.md`
    says how to consume them safely.
defaultContentType: application/x-protobuf
servers:
  local:
    host: 127.0.0.1:8406
    protocol: kafka
    description: The broker of `pazar up`.
channels:
  catalog.account-prices:
    address: catalog.account-prices
    description: Compacted and keyed by rule.
    messages:
      AccountPriceCopied:
        $ref: '#/components/messages/AccountPriceCopied'
  catalog.products:
    address: catalog.products
    description: Compacted and keyed by handle.
    messages:
      ProductChanged:
        $ref: '#/components/messages/ProductChanged'
  customer.events:
    address: customer.events
    description: Keyed by customer id.
    messages:
      CustomerRegistered:
        $ref: '#/components/messages/CustomerRegistered'
      CustomerTermsChanged:
        $ref: '#/components/messages/CustomerTermsChanged'
      PointsChanged:
        $ref: '#/components/messages/PointsChanged'
  notification.events:
    address: notification.events
    description: Keyed by order id.
    messages:
      MailSent:
        $ref: '#/components/messages/MailSent'
  order.events:
    address: order.events
    description: Keyed by order id.
    messages:
      OrderPlaced:
        $ref: '#/components/messages/OrderPlaced'
      OrderFailed:
        $ref: '#/components/messages/OrderFailed'
      CancelRequested:
        $ref: '#/components/messages/CancelRequested'
      OrderCancelled:
        $ref: '#/components/messages/OrderCancelled'
      OrderShipped:
        $ref: '#/components/messages/OrderShipped'
      OrderDelivered:
        $ref: '#/components/messages/OrderDelivered'
      RefundRequested:
        $ref: '#/components/messages/RefundRequested'
      OrderRefunded:
        $ref: '#/components/messages/OrderRefunded'
  payment.events:
    address: payment.events
    description: Keyed by order id.
    messages:
      PaymentAuthorized:
        $ref: '#/components/messages/PaymentAuthorized'
      PaymentDeclined:
        $ref: '#/components/messages/PaymentDeclined'
      PaymentCaptured:
        $ref: '#/components/messages/PaymentCaptured'
      PaymentFailed:
        $ref: '#/components/messages/PaymentFailed'
      PaymentVoided:
        $ref: '#/components/messages/PaymentVoided'
      PaymentRefunded:
        $ref: '#/components/messages/PaymentRefunded'
      RefundFailed:
        $ref: '#/components/messages/RefundFailed'
  pricing.rules:
    address: pricing.rules
    description: Compacted and keyed by rule.
    messages:
      PriceRule:
        $ref: '#/components/messages/PriceRule'
  shipping.events:
    address: shipping.events
    description: Keyed by order id.
    messages:
      ShipmentLeftToMonolith:
        $ref: '#/components/messages/ShipmentLeftToMonolith'
      LabelCreated:
        $ref: '#/components/messages/LabelCreated'
      LabelVoided:
        $ref: '#/components/messages/LabelVoided'
      ProductionStarted:
        $ref: '#/components/messages/ProductionStarted'
      ShipmentDispatched:
        $ref: '#/components/messages/ShipmentDispatched'
      ShipmentTracked:
        $ref: '#/components/messages/ShipmentTracked'
      ShipmentDelivered:
        $ref: '#/components/messages/ShipmentDelivered'
      CancelAccepted:
        $ref: '#/components/messages/CancelAccepted'
      CancelRefused:
        $ref: '#/components/messages/CancelRefused'
  staff.events:
    address: staff.events
    description: 'Keyed by what the action touched: most often an order id.'
    messages:
      StaffActed:
        $ref: '#/components/messages/StaffActed'
  stock.levels:
    address: stock.levels
    description: Compacted and keyed by SKU.
    messages:
      StockLevelChanged:
        $ref: '#/components/messages/StockLevelChanged'
  service.dlq:
    address: '{service}.dlq'
    description: Keyed by dead letter id.
    parameters:
      service: {}
    messages:
      DeadLetter:
        $ref: '#/components/messages/DeadLetter'
operations:
  cart-receives-pricing.rules:
    action: receive
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: cart
  cart-receives-stock.levels:
    action: receive
    channel:
      $ref: '#/channels/stock.levels'
    tags:
    - name: cart
  cart-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: cart
  catalog-sends-catalog.products:
    action: send
    channel:
      $ref: '#/channels/catalog.products'
    tags:
    - name: catalog
  catalog-sends-catalog.account-prices:
    action: send
    channel:
      $ref: '#/channels/catalog.account-prices'
    tags:
    - name: catalog
  catalog-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: catalog
  catalog-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: catalog
  catalog-receives-catalog.products:
    action: receive
    channel:
      $ref: '#/channels/catalog.products'
    tags:
    - name: catalog
  catalog-receives-catalog.account-prices:
    action: receive
    channel:
      $ref: '#/channels/catalog.account-prices'
    tags:
    - name: catalog
  catalog-receives-pricing.rules:
    action: receive
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: catalog
  catalog-receives-stock.levels:
    action: receive
    channel:
      $ref: '#/channels/stock.levels'
    tags:
    - name: catalog
  customer-sends-customer.events:
    action: send
    channel:
      $ref: '#/channels/customer.events'
    tags:
    - name: customer
  customer-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: customer
  customer-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: customer
  customer-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: customer
  customer-receives-payment.events:
    action: receive
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: customer
  notification-sends-notification.events:
    action: send
    channel:
      $ref: '#/channels/notification.events'
    tags:
    - name: notification
  notification-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: notification
  notification-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: notification
  notification-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: notification
  order-sends-order.events:
    action: send
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: order
  order-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: order
  order-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: order
  order-receives-pricing.rules:
    action: receive
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: order
  order-receives-payment.events:
    action: receive
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: order
  order-receives-shipping.events:
    action: receive
    channel:
      $ref: '#/channels/shipping.events'
    tags:
    - name: order
  payment-sends-payment.events:
    action: send
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: payment
  payment-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: payment
  payment-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: payment
  payment-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: payment
  pricing-sends-pricing.rules:
    action: send
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: pricing
  pricing-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: pricing
  pricing-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: pricing
  pricing-receives-pricing.rules:
    action: receive
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: pricing
  report-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: report
  report-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: report
  report-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: report
  report-receives-payment.events:
    action: receive
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: report
  shipping-sends-shipping.events:
    action: send
    channel:
      $ref: '#/channels/shipping.events'
    tags:
    - name: shipping
  shipping-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: shipping
  shipping-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: shipping
  shipping-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: shipping
  shipping-receives-payment.events:
    action: receive
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: shipping
  stock-sends-stock.levels:
    action: send
    channel:
      $ref: '#/channels/stock.levels'
    tags:
    - name: stock
  stock-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: stock
  stock-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: stock
  stock-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: stock
  trace-sends-staff.events:
    action: send
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: trace
  trace-sends-service.dlq:
    action: send
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: trace
  trace-receives-catalog.account-prices:
    action: receive
    channel:
      $ref: '#/channels/catalog.account-prices'
    tags:
    - name: trace
  trace-receives-catalog.products:
    action: receive
    channel:
      $ref: '#/channels/catalog.products'
    tags:
    - name: trace
  trace-receives-customer.events:
    action: receive
    channel:
      $ref: '#/channels/customer.events'
    tags:
    - name: trace
  trace-receives-notification.events:
    action: receive
    channel:
      $ref: '#/channels/notification.events'
    tags:
    - name: trace
  trace-receives-order.events:
    action: receive
    channel:
      $ref: '#/channels/order.events'
    tags:
    - name: trace
  trace-receives-payment.events:
    action: receive
    channel:
      $ref: '#/channels/payment.events'
    tags:
    - name: trace
  trace-receives-pricing.rules:
    action: receive
    channel:
      $ref: '#/channels/pricing.rules'
    tags:
    - name: trace
  trace-receives-shipping.events:
    action: receive
    channel:
      $ref: '#/channels/shipping.events'
    tags:
    - name: trace
  trace-receives-staff.events:
    action: receive
    channel:
      $ref: '#/channels/staff.events'
    tags:
    - name: trace
  trace-receives-stock.levels:
    action: receive
    channel:
      $ref: '#/channels/stock.levels'
    tags:
    - name: trace
  trace-receives-service.dlq:
    action: receive
    channel:
      $ref: '#/channels/service.dlq'
    tags:
    - name: trace
components:
  messageTraits:
    event:
      correlationId:
        location: $message.header#/correlation_id
      headers:
        type: object
        required:
        - event_id
        - event_type
        - correlation_id
        - occurred_at
        - traceparent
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
  messages:
    AccountPriceCopied:
      description: Topic catalog.account-prices, compacted and keyed by rule. It tells catalog's replicas
        that their copy of an account's price is old.
      name: AccountPriceCopied
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/AccountPriceCopied'
    ProductChanged:
      description: Published once the change can be searched. Its SKUs' prices and availability count
        as changes.
      name: ProductChanged
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ProductChanged'
    CustomerRegistered:
      name: CustomerRegistered
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/CustomerRegistered'
    CustomerTermsChanged:
      description: The terms that staff gave the account, as they are now.
      name: CustomerTermsChanged
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/CustomerTermsChanged'
    PointsChanged:
      name: PointsChanged
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PointsChanged'
    MailSent:
      description: The mail server accepted an e-mail for the buyer.
      name: MailSent
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/MailSent'
    OrderPlaced:
      description: Stock is reserved and the payment authorised.
      name: OrderPlaced
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderPlaced'
    OrderFailed:
      description: A checkout ended without an order. Whatever it holds must be released.
      name: OrderFailed
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderFailed'
    CancelRequested:
      description: Shipping answers with CancelAccepted or CancelRefused. Nothing is undone yet.
      name: CancelRequested
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/CancelRequested'
    OrderCancelled:
      description: The order will never be dispatched. Its stock, and what is left of its money, go back.
      name: OrderCancelled
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderCancelled'
    OrderShipped:
      description: The parcel left the warehouse, and its goods leave the stock.
      name: OrderShipped
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderShipped'
    OrderDelivered:
      name: OrderDelivered
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderDelivered'
    RefundRequested:
      description: Order admitted a refund. Payment answers with PaymentRefunded or RefundFailed.
      name: RefundRequested
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/RefundRequested'
    OrderRefunded:
      description: Money went back to the buyer.
      name: OrderRefunded
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/OrderRefunded'
    PaymentAuthorized:
      description: The buyer passed a 3-D Secure challenge.
      name: PaymentAuthorized
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentAuthorized'
    PaymentDeclined:
      description: The buyer failed a 3-D Secure challenge.
      name: PaymentDeclined
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentDeclined'
    PaymentCaptured:
      description: The order may be shipped. Orders that are free or paid by invoice get this too.
      name: PaymentCaptured
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentCaptured'
    PaymentFailed:
      description: The capture failed for good.
      name: PaymentFailed
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentFailed'
    PaymentVoided:
      description: The hold of a cancelled order was lifted before any money moved.
      name: PaymentVoided
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentVoided'
    PaymentRefunded:
      name: PaymentRefunded
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PaymentRefunded'
    RefundFailed:
      name: RefundFailed
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/RefundFailed'
    PriceRule:
      name: PriceRule
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/PriceRule'
    ShipmentLeftToMonolith:
      description: During a takeover the monolith packs this order, and answers its cancel. No label will
        be bought.
      name: ShipmentLeftToMonolith
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ShipmentLeftToMonolith'
    LabelCreated:
      name: LabelCreated
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/LabelCreated'
    LabelVoided:
      name: LabelVoided
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/LabelVoided'
    ProductionStarted:
      description: From now a buyer's cancel is too late.
      name: ProductionStarted
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ProductionStarted'
    ShipmentDispatched:
      name: ShipmentDispatched
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ShipmentDispatched'
    ShipmentTracked:
      description: The carrier reports progress short of delivery.
      name: ShipmentTracked
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ShipmentTracked'
    ShipmentDelivered:
      name: ShipmentDelivered
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/ShipmentDelivered'
    CancelAccepted:
      description: The parcel will never be dispatched.
      name: CancelAccepted
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/CancelAccepted'
    CancelRefused:
      name: CancelRefused
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/CancelRefused'
    StaffActed:
      description: 'Topic staff.events, keyed by what the action touched: most often an order id.'
      name: StaffActed
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/StaffActed'
    StockLevelChanged:
      description: A SKU's latest level. Changes that come close together share one record.
      name: StockLevelChanged
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/StockLevelChanged'
    DeadLetter:
      description: An event or a job that cannot succeed.
      name: DeadLetter
      traits:
      - $ref: '#/components/messageTraits/event'
      payload:
        $ref: '#/components/schemas/DeadLetter'
  schemas:
    AccountPrice:
      description: Takes the place of a sheet's price and tiers. The rest of the sheet still applies.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        price:
          type: integer
          format: int64
          x-field-number: 1
        tiers:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/PriceTier'
          x-field-number: 2
    AccountPriceCopied:
      description: Topic catalog.account-prices, compacted and keyed by rule. It tells catalog's replicas
        that their copy of an account's price is old.
      type: object
      x-proto-file: proto/catalog_events.proto
      properties:
        version:
          type: integer
          format: int64
          x-field-number: 1
    Address:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        name:
          description: Personal data.
          type: string
          x-field-number: 1
        line1:
          description: Personal data.
          type: string
          x-field-number: 2
        line2:
          description: Personal data.
          type: string
          x-field-number: 3
        district:
          description: Personal data.
          type: string
          x-field-number: 4
        city:
          type: string
          x-field-number: 5
        postal_code:
          description: Personal data.
          type: string
          x-field-number: 6
        country:
          type: string
          x-field-number: 7
        phone:
          description: Personal data.
          type: string
          x-field-number: 8
    AppliedKind:
      type: string
      enum:
      - APPLIED_KIND_UNSPECIFIED
      - APPLIED_KIND_PRICE_LIST
      - APPLIED_KIND_CAMPAIGN
      - APPLIED_KIND_COUPON
      - APPLIED_KIND_FREE_SHIPPING
    AppliedRule:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        kind:
          allOf:
          - $ref: '#/components/schemas/AppliedKind'
          x-field-number: 1
        id:
          type: string
          x-field-number: 2
        amount:
          description: What it took off the goods and the shipping. 0 for a price list, which sets the
            subtotal.
          type: integer
          format: int64
          x-field-number: 3
    Billing:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        company:
          description: Personal data.
          type: string
          x-field-number: 1
        tax_id:
          description: Personal data.
          type: string
          x-field-number: 2
        tax_office:
          type: string
          x-field-number: 3
        address:
          allOf:
          - $ref: '#/components/schemas/Address'
          x-field-number: 4
    Campaign:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        percent:
          description: Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 1
        skus:
          type: array
          items:
            type: string
          x-field-number: 2
        starts_at:
          description: Its first moment. Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 3
        ends_at:
          description: The first moment at which it no longer applies. Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 4
        major:
          description: It is expected to bring a rush of buyers.
          type: boolean
          x-field-number: 5
    CancelAccepted:
      description: The parcel will never be dispatched.
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        attempt:
          type: integer
          format: int64
          x-field-number: 2
    CancelRefused:
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        attempt:
          type: integer
          format: int64
          x-field-number: 2
        reason:
          description: '"dispatched" or "in_production".'
          type: string
          x-field-number: 3
    CancelRequested:
      description: Shipping answers with CancelAccepted or CancelRefused. Nothing is undone yet.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        by:
          allOf:
          - $ref: '#/components/schemas/Canceller'
          x-field-number: 2
        attempt:
          description: Counts the order's cancel requests from 1. The answer repeats it.
          type: integer
          format: int64
          x-field-number: 3
    Canceller:
      type: string
      enum:
      - CANCELLER_UNSPECIFIED
      - CANCELLER_BUYER
      - CANCELLER_STAFF
      - CANCELLER_PAYMENT
    Coupon:
      description: Give `percent` or `amount`, `free_shipping`, or both.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        max_uses:
          description: 0 for no limit.
          type: integer
          format: int64
          x-field-number: 1
        max_uses_per_customer:
          type: integer
          format: int64
          x-field-number: 2
        percent:
          description: Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 3
        amount:
          type: integer
          format: int64
          x-field-number: 4
        free_shipping:
          type: boolean
          x-field-number: 5
        min_spend:
          description: The least that the goods must cost after campaigns.
          type: integer
          format: int64
          x-field-number: 6
        starts_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 7
        ends_at:
          description: The first moment at which it is refused. Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 8
    CustomerRegistered:
      type: object
      x-proto-file: proto/customer_events.proto
      properties:
        customer_id:
          type: string
          x-field-number: 1
        email:
          description: Personal data.
          type: string
          x-field-number: 2
    CustomerTermsChanged:
      description: The terms that staff gave the account, as they are now.
      type: object
      x-proto-file: proto/customer_events.proto
      properties:
        customer_id:
          type: string
          x-field-number: 1
        price_list:
          description: Empty for the list prices.
          type: string
          x-field-number: 2
        may_pay_by_invoice:
          type: boolean
          x-field-number: 3
    DeadLetter:
      description: An event or a job that cannot succeed.
      type: object
      x-proto-file: proto/dead_letters.proto
      properties:
        id:
          type: string
          x-field-number: 1
        service:
          type: string
          x-field-number: 2
        key:
          description: 'The event''s or the job''s key: most often an order id.'
          type: string
          x-field-number: 3
        error:
          type: string
          x-field-number: 4
        code:
          type: string
          x-field-number: 5
        parked_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 6
        failures:
          description: How many times it failed, replays included.
          type: integer
          format: int64
          x-field-number: 7
        event:
          allOf:
          - $ref: '#/components/schemas/StoredEvent'
          x-field-number: 8
        job:
          allOf:
          - $ref: '#/components/schemas/StoredJob'
          x-field-number: 9
    LabelCreated:
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        carrier:
          type: string
          x-field-number: 2
        tracking_code:
          description: Empty under the manual carrier, until dispatch.
          type: string
          x-field-number: 3
        tracking_url:
          type: string
          x-field-number: 4
    LabelVoided:
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
    Line:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        sku:
          type: string
          x-field-number: 1
        quantity:
          type: integer
          format: int64
          x-field-number: 2
        options:
          type: object
          additionalProperties:
            type: string
          x-field-number: 3
        metadata:
          description: Travels to the warehouse and the webhooks. Lines that differ in it never merge.
            Personal data.
          type: object
          additionalProperties:
            type: string
          x-field-number: 4
    Lineage:
      description: Where an aggregate stands in its chain of events. common/store keeps it up to date.
      type: object
      x-proto-file: proto/shop.proto
      properties:
        correlation_id:
          type: string
          x-field-number: 1
        event_id:
          type: string
          x-field-number: 2
        traceparent:
          type: string
          x-field-number: 3
    MailSent:
      description: The mail server accepted an e-mail for the buyer.
      type: object
      x-proto-file: proto/notification_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        kind:
          description: '"placed", "shipped", "cancelled" or "refunded".'
          type: string
          x-field-number: 2
        mail_id:
          description: The part of its Message-ID before the @.
          type: string
          x-field-number: 3
    OptionCombination:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        options:
          type: object
          additionalProperties:
            type: string
          x-field-number: 1
    OptionEffect:
      description: What choosing one value of an option does to the price.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        factor:
          description: Multiplies the tier's price. Multiplied by 10^6.
          type: integer
          format: int64
          x-field-number: 1
        add:
          description: Added to the price after the factors, so for each `per` units.
          type: integer
          format: int64
          x-field-number: 2
        setup:
          description: Charged once a line.
          type: integer
          format: int64
          x-field-number: 3
    OptionValues:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        values:
          type: object
          additionalProperties:
            allOf:
            - $ref: '#/components/schemas/OptionEffect'
          x-field-number: 1
    OrderCancelled:
      description: The order will never be dispatched. Its stock, and what is left of its money, go back.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order:
          allOf:
          - $ref: '#/components/schemas/OrderSummary'
          x-field-number: 1
        by:
          allOf:
          - $ref: '#/components/schemas/Canceller'
          x-field-number: 2
        reason:
          type: string
          x-field-number: 3
    OrderDelivered:
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order:
          allOf:
          - $ref: '#/components/schemas/OrderSummary'
          x-field-number: 1
    OrderFailed:
      description: A checkout ended without an order. Whatever it holds must be released.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        reason:
          description: The code of the problem that ended it.
          type: string
          x-field-number: 2
        number:
          description: A buyer who met the bank's challenge has seen it.
          type: string
          x-field-number: 3
    OrderPlaced:
      description: Stock is reserved and the payment authorised.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order:
          allOf:
          - $ref: '#/components/schemas/OrderSummary'
          x-field-number: 1
        quote:
          allOf:
          - $ref: '#/components/schemas/Quote'
          x-field-number: 2
        shipping_address:
          allOf:
          - $ref: '#/components/schemas/Address'
          x-field-number: 3
        billing:
          allOf:
          - $ref: '#/components/schemas/Billing'
          x-field-number: 4
        cart_id:
          type: string
          x-field-number: 5
    OrderRefunded:
      description: Money went back to the buyer.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order:
          allOf:
          - $ref: '#/components/schemas/OrderSummary'
          x-field-number: 1
        refund_id:
          type: string
          x-field-number: 2
        amount:
          type: integer
          format: int64
          x-field-number: 3
        total_refunded:
          description: All of the order's refunds so far, this one included.
          type: integer
          format: int64
          x-field-number: 4
        lines:
          description: Empty for a refund by amount.
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/RefundedLine'
          x-field-number: 5
        restock:
          description: The lines' goods, which were dispatched, are back on the shelf.
          type: boolean
          x-field-number: 6
        for_cancel:
          description: It returns what was left after OrderCancelled.
          type: boolean
          x-field-number: 7
    OrderShipped:
      description: The parcel left the warehouse, and its goods leave the stock.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order:
          allOf:
          - $ref: '#/components/schemas/OrderSummary'
          x-field-number: 1
        carrier:
          type: string
          x-field-number: 2
        tracking_code:
          type: string
          x-field-number: 3
        tracking_url:
          type: string
          x-field-number: 4
    OrderSummary:
      description: Every event of a placed order has this, so that no consumer has to remember it.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        id:
          type: string
          x-field-number: 1
        number:
          type: string
          x-field-number: 2
        email:
          description: Personal data.
          type: string
          x-field-number: 3
        customer_id:
          description: Empty for a guest.
          type: string
          x-field-number: 4
        language:
          description: 'Of the buyer''s e-mails: "en" or "tr". Empty for the shop''s own.'
          type: string
          x-field-number: 5
        placed_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 6
        currency:
          type: string
          x-field-number: 7
        total:
          type: integer
          format: int64
          x-field-number: 8
        payment_kind:
          allOf:
          - $ref: '#/components/schemas/PaymentKind'
          x-field-number: 9
    PaymentAuthorized:
      description: The buyer passed a 3-D Secure challenge.
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        amount:
          type: integer
          format: int64
          x-field-number: 2
    PaymentCaptured:
      description: The order may be shipped. Orders that are free or paid by invoice get this too.
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        amount:
          type: integer
          format: int64
          x-field-number: 2
    PaymentDeclined:
      description: The buyer failed a 3-D Secure challenge.
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        reason:
          type: string
          x-field-number: 2
    PaymentFailed:
      description: The capture failed for good.
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        reason:
          type: string
          x-field-number: 2
    PaymentKind:
      type: string
      enum:
      - PAYMENT_KIND_UNSPECIFIED
      - PAYMENT_KIND_CARD
      - PAYMENT_KIND_NONE
      - PAYMENT_KIND_INVOICE
    PaymentRefunded:
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        refund_id:
          description: That of RefundRequested, or "cancel" for what was left after OrderCancelled.
          type: string
          x-field-number: 2
        amount:
          type: integer
          format: int64
          x-field-number: 3
        total_refunded:
          description: All of the order's refunds so far, this one included.
          type: integer
          format: int64
          x-field-number: 4
    PaymentVoided:
      description: The hold of a cancelled order was lifted before any money moved.
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
    PointsChanged:
      type: object
      x-proto-file: proto/customer_events.proto
      properties:
        customer_id:
          type: string
          x-field-number: 1
        order_id:
          type: string
          x-field-number: 2
        change:
          description: Negative when points are taken back.
          type: integer
          format: int64
          x-field-number: 3
        balance:
          type: integer
          format: int64
          x-field-number: 4
    PriceList:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        prices:
          description: By SKU. Other SKUs have their public price.
          type: object
          additionalProperties:
            allOf:
            - $ref: '#/components/schemas/AccountPrice'
          x-field-number: 1
    PriceRule:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        key:
          type: string
          x-field-number: 1
        version:
          description: Never restarts, and the higher one wins.
          type: integer
          format: int64
          x-field-number: 2
        coupon:
          allOf:
          - $ref: '#/components/schemas/Coupon'
          x-field-number: 3
        sku:
          allOf:
          - $ref: '#/components/schemas/SkuPricing'
          x-field-number: 4
        account_price:
          allOf:
          - $ref: '#/components/schemas/AccountPrice'
          x-field-number: 5
        shipping:
          allOf:
          - $ref: '#/components/schemas/ShippingMethods'
          x-field-number: 6
        campaign:
          description: These two are kept as staff wrote them. Pricing reads the rules made from them.
          allOf:
          - $ref: '#/components/schemas/Campaign'
          x-field-number: 7
        price_list:
          allOf:
          - $ref: '#/components/schemas/PriceList'
          x-field-number: 8
    PriceSheet:
      description: All that prices one SKU.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        price:
          description: For each `per` units, below the first tier.
          type: integer
          format: int64
          x-field-number: 1
        title:
          description: The SKU itself unless given.
          type: string
          x-field-number: 2
        weight_grams:
          description: Of `per` units.
          type: integer
          format: int64
          x-field-number: 3
        tax_rate:
          description: A percentage. Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 4
        per:
          description: How many units a price is for. 1 unless given.
          type: integer
          format: int64
          x-field-number: 5
        tiers:
          description: The highest tier that a line's quantity reaches prices all its units.
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/PriceTier'
          x-field-number: 6
        options:
          type: object
          additionalProperties:
            allOf:
            - $ref: '#/components/schemas/OptionValues'
          x-field-number: 7
        defaults:
          description: The value that an option takes when a line leaves it out.
          type: object
          additionalProperties:
            type: string
          x-field-number: 8
        required_options:
          description: Options that a line must give. Another, left out with no default, has no effect.
          type: array
          items:
            type: string
          x-field-number: 9
        forbidden:
          description: A line that has all the values of one of these is refused.
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/OptionCombination'
          x-field-number: 10
        min_quantity:
          type: integer
          format: int64
          x-field-number: 11
        max_quantity:
          type: integer
          format: int64
          x-field-number: 12
        quantity_step:
          description: A quantity must be a multiple of this.
          type: integer
          format: int64
          x-field-number: 13
    PriceTier:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        from:
          description: The smallest quantity that gets this price.
          type: integer
          format: int64
          x-field-number: 1
        price:
          type: integer
          format: int64
          x-field-number: 2
    Product:
      description: A product as staff write it. Prices and stock belong to its SKUs.
      type: object
      x-proto-file: proto/catalog_api.proto
      properties:
        title:
          type: string
          x-field-number: 1
        skus:
          type: array
          items:
            type: string
          x-field-number: 2
        description:
          type: string
          x-field-number: 3
        category:
          type: string
          x-field-number: 4
        brand:
          type: string
          x-field-number: 5
        tags:
          description: A tag holds no comma.
          type: array
          items:
            type: string
          x-field-number: 6
        images:
          description: Lists show the first.
          type: array
          items:
            type: string
          x-field-number: 7
        attributes:
          description: By SKU.
          type: object
          additionalProperties:
            allOf:
            - $ref: '#/components/schemas/VariantAttributes'
          x-field-number: 8
        hidden:
          description: Buyers cannot find or see it.
          type: boolean
          x-field-number: 9
    ProductChanged:
      description: Published once the change can be searched. Its SKUs' prices and availability count
        as changes.
      type: object
      x-proto-file: proto/catalog_events.proto
      properties:
        handle:
          type: string
          x-field-number: 1
        version:
          description: The higher one wins.
          type: integer
          format: int64
          x-field-number: 2
        product:
          description: Absent once it is deleted.
          allOf:
          - $ref: '#/components/schemas/Product'
          x-field-number: 3
        categories:
          description: The categories whose pages it is on, or has just left.
          type: array
          items:
            type: string
          x-field-number: 4
    ProductionStarted:
      description: From now a buyer's cancel is too late.
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
    Quote:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        currency:
          type: string
          x-field-number: 1
        lines:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/QuoteLine'
          x-field-number: 2
        subtotal:
          type: integer
          format: int64
          x-field-number: 3
        discount:
          type: integer
          format: int64
          x-field-number: 4
        shipping:
          type: integer
          format: int64
          x-field-number: 5
        tax:
          type: integer
          format: int64
          x-field-number: 6
        total:
          type: integer
          format: int64
          x-field-number: 7
        shipping_method:
          type: string
          x-field-number: 8
        coupon:
          description: The coupon that was applied.
          type: string
          x-field-number: 9
        shipping_tax:
          description: The part of `tax` that is on the shipping.
          type: integer
          format: int64
          x-field-number: 10
        applied:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/AppliedRule'
          x-field-number: 11
    QuoteLine:
      type: object
      x-proto-file: proto/shop.proto
      properties:
        line:
          allOf:
          - $ref: '#/components/schemas/Line'
          x-field-number: 1
        title:
          type: string
          x-field-number: 2
        subtotal:
          description: Before campaign and coupon.
          type: integer
          format: int64
          x-field-number: 3
        discount:
          description: The campaign's discount and this line's share of the coupon.
          type: integer
          format: int64
          x-field-number: 4
        tax:
          type: integer
          format: int64
          x-field-number: 5
        total:
          description: What the buyer pays for the line, tax included.
          type: integer
          format: int64
          x-field-number: 6
        weight_grams:
          description: Of the whole line.
          type: integer
          format: int64
          x-field-number: 7
        tax_rate:
          description: A percentage. Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 8
        default_options:
          description: The options that the line left out, with the values that they took.
          type: object
          additionalProperties:
            type: string
          x-field-number: 9
        tier:
          description: The `from` of the quantity tier that applied.
          type: integer
          format: int64
          x-field-number: 10
        campaign:
          description: The campaign that applied.
          type: string
          x-field-number: 11
        price_list:
          description: The price list that applied.
          type: string
          x-field-number: 12
    RefundFailed:
      type: object
      x-proto-file: proto/payment_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        refund_id:
          type: string
          x-field-number: 2
        reason:
          type: string
          x-field-number: 3
    RefundRequested:
      description: Order admitted a refund. Payment answers with PaymentRefunded or RefundFailed.
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        refund_id:
          type: string
          x-field-number: 2
        amount:
          type: integer
          format: int64
          x-field-number: 3
    RefundedLine:
      type: object
      x-proto-file: proto/order_events.proto
      properties:
        line:
          description: The position in the order's lines, from 0.
          type: integer
          format: int64
          x-field-number: 1
        sku:
          type: string
          x-field-number: 2
        quantity:
          type: integer
          format: int64
          x-field-number: 3
        amount:
          type: integer
          format: int64
          x-field-number: 4
    ShipmentDelivered:
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
    ShipmentDispatched:
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        carrier:
          type: string
          x-field-number: 2
        tracking_code:
          type: string
          x-field-number: 3
        tracking_url:
          type: string
          x-field-number: 4
    ShipmentLeftToMonolith:
      description: During a takeover the monolith packs this order, and answers its cancel. No label will
        be bought.
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
    ShipmentTracked:
      description: The carrier reports progress short of delivery.
      type: object
      x-proto-file: proto/shipping_events.proto
      properties:
        order_id:
          type: string
          x-field-number: 1
        status:
          description: '"in_transit", "out_for_delivery", "available_for_pickup", "return_to_sender" or
            "failure".'
          type: string
          x-field-number: 2
    ShippingMethod:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        title:
          type: string
          x-field-number: 1
        price:
          description: Applies when no rate does. Without it, such an order cannot use the method.
          type: integer
          format: int64
          x-field-number: 2
        rates:
          description: The first that fits the country and the weight applies.
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/ShippingTariff'
          x-field-number: 3
        free_from:
          description: Shipping is free when the goods cost at least this after all discounts.
          type: integer
          format: int64
          x-field-number: 4
        tax_rate:
          description: The highest rate among the lines unless given. Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 5
    ShippingMethods:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        methods:
          type: object
          additionalProperties:
            allOf:
            - $ref: '#/components/schemas/ShippingMethod'
          x-field-number: 1
    ShippingTariff:
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        countries:
          description: Every country unless given.
          type: array
          items:
            type: string
          x-field-number: 1
        max_grams:
          description: Any weight unless given.
          type: integer
          format: int64
          x-field-number: 2
        price:
          type: integer
          format: int64
          x-field-number: 3
    SkuCampaign:
      description: A campaign as one of its SKUs sees it.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        id:
          type: string
          x-field-number: 1
        percent:
          description: Multiplied by 10^4.
          type: integer
          format: int64
          x-field-number: 2
        starts_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 3
        ends_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 4
    SkuPricing:
      description: Campaigns are folded in, so that a guest's line needs one rule.
      type: object
      x-proto-file: proto/pricing_rules.proto
      properties:
        sheet:
          description: Absent while a campaign names a SKU that has no price.
          allOf:
          - $ref: '#/components/schemas/PriceSheet'
          x-field-number: 1
        campaigns:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/SkuCampaign'
          x-field-number: 2
    StaffActed:
      description: 'Topic staff.events, keyed by what the action touched: most often an order id.'
      type: object
      x-proto-file: proto/on_call.proto
      properties:
        by:
          description: A name, or `admin` for the shop's admin token.
          type: string
          x-field-number: 1
        action:
          description: '`refund`, `cancel`, `start`, `dispatch`, `deliver`, `mend_address`, `accept_cancel`,
            `replay`, `discard`, `add_staff` or `revoke_staff`.'
          type: string
          x-field-number: 2
        subject:
          description: An order's id, another key of a dead letter, or a name.
          type: string
          x-field-number: 3
        reason:
          type: string
          x-field-number: 4
        detail:
          description: Such as the amount of a refund.
          type: string
          x-field-number: 5
        service:
          type: string
          x-field-number: 6
        at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 7
        dead_letter_id:
          description: Of what was replayed or discarded.
          type: string
          x-field-number: 8
        event_id:
          type: string
          x-field-number: 9
    StockLevelChanged:
      description: A SKU's latest level. Changes that come close together share one record.
      type: object
      x-proto-file: proto/stock_events.proto
      properties:
        sku:
          type: string
          x-field-number: 1
        version:
          description: The higher one wins.
          type: integer
          format: int64
          x-field-number: 2
        tracked:
          description: False for goods made to order, which never run out.
          type: boolean
          x-field-number: 3
        available:
          type: integer
          format: int64
          x-field-number: 4
    StoredEvent:
      description: A Kafka record as it was read.
      type: object
      x-proto-file: proto/dead_letters.proto
      properties:
        topic:
          type: string
          x-field-number: 1
        partition:
          type: integer
          format: int32
          x-field-number: 2
        offset:
          type: integer
          format: int64
          x-field-number: 3
        key:
          type: string
          x-field-number: 4
        event_id:
          type: string
          x-field-number: 5
        event_type:
          type: string
          x-field-number: 6
        correlation_id:
          type: string
          x-field-number: 7
        causation_id:
          type: string
          x-field-number: 8
        traceparent:
          type: string
          x-field-number: 9
        occurred_at:
          description: Milliseconds since 1970, or 0.
          type: integer
          format: int64
          x-field-number: 10
        payload:
          description: Personal data.
          type: string
          format: bytes
          x-field-number: 11
    StoredJob:
      type: object
      x-proto-file: proto/dead_letters.proto
      properties:
        kind:
          type: string
          x-field-number: 1
        input:
          description: Personal data.
          type: string
          format: bytes
          x-field-number: 2
        lineage:
          allOf:
          - $ref: '#/components/schemas/Lineage'
          x-field-number: 3
    VariantAttributes:
      description: 'What tells a SKU from the others of its product, such as {"Size": "Small"}.'
      type: object
      x-proto-file: proto/catalog_api.proto
      properties:
        values:
          type: object
          additionalProperties:
            type: string
          x-field-number: 1
