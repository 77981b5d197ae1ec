// A Vendure shop for `make bench-peers`. This process fills an empty database and becomes the
// worker; its children are the servers, which share one port.
import cluster from "node:cluster";
import { randomUUID } from "node:crypto";
import vendure from "@vendure/core";

const { DATABASE_URL, PORT, SERVERS, PRODUCTS, PRICE } = process.env;

const config = {
  apiOptions: { hostname: "127.0.0.1", port: Number(PORT), cors: false },
  authOptions: {
    tokenMethod: "bearer",
    superadminCredentials: { identifier: "superadmin", password: randomUUID() },
  },
  dbConnectionOptions: {
    type: "postgres",
    url: DATABASE_URL,
    poolSize: 20,
    synchronize: cluster.isPrimary,
  },
  paymentOptions: { paymentMethodHandlers: [vendure.dummyPaymentHandler] },
  logger: new vendure.DefaultLogger({ level: vendure.LogLevel.Warn }),
  plugins: [vendure.DefaultJobQueuePlugin.init({}), vendure.DefaultSchedulerPlugin.init()],
};

const settings = {
  defaultLanguage: vendure.LanguageCode.en,
  defaultZone: "Home",
  countries: [{ code: "TR", name: "Türkiye", zone: "Home" }],
  taxRates: [{ name: "Standard", percentage: 20 }],
  shippingMethods: [{ name: "Standard", price: 0 }],
  paymentMethods: [
    {
      name: "Card",
      handler: {
        code: vendure.dummyPaymentHandler.code,
        arguments: [{ name: "automaticSettle", value: "true" }],
      },
    },
  ],
  collections: [],
};

function catalog() {
  const header =
    "name,slug,description,assets,facets,optionGroups,optionValues," +
    "sku,price,taxCategory,stockOnHand,trackInventory,variantAssets,variantFacets";
  const row = (n) =>
    `Product ${n},product-${n},A product.,,,,,SKU-${n},${PRICE / 100},Standard,1000000000,true,,`;
  return [header, ...Array.from({ length: Number(PRODUCTS) }, (_, n) => row(n + 1))].join("\n");
}

async function fill(app) {
  await app.get(vendure.Populator).populateInitialData(settings);
  const importing = app.get(vendure.Importer).parseAndImport(catalog(), settings.defaultLanguage);
  const { errors } = await importing.toPromise();
  if (errors.length > 0) throw new Error(errors.join("\n"));
}

if (cluster.isPrimary) {
  // Only a server makes the default channel and the roles.
  const server = await vendure.bootstrap({
    ...config,
    apiOptions: { ...config.apiOptions, port: 0 },
  });
  await fill(server);
  await server.close();

  const worker = await vendure.bootstrapWorker(config);
  await worker.startJobQueue();
  let starting = Number(SERVERS);
  cluster.on("listening", () => --starting === 0 && console.log("The shop is open."));
  cluster.on("exit", () => process.exit(1));
  for (let n = 0; n < Number(SERVERS); n++) cluster.fork();
} else {
  await vendure.bootstrap(config);
}
