#include <math.h>

#include "common/base/buffer.h"
#include "tools/pazar/rehearse/review.h"

enum {
    MAX_LINES = 3,
    PLOT_LEFT = 56,
    PLOT_TOP = 18,
    PLOT_WIDTH = 410,
    PLOT_HEIGHT = 130,
    GRID_LINES = 4,
};

static const char head[] =
    "<!doctype html><html lang=en><meta charset=utf-8>"
    "<meta http-equiv=Content-Security-Policy"
    " content=\"default-src 'none'; style-src 'unsafe-inline'\">"
    "<meta name=viewport content='width=device-width'><title>Pazar rehearsal</title><style>"
    ":root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:64rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;margin:1rem 0;font-variant-numeric:tabular-nums}"
    "th,td{text-align:left;padding:.25rem 1.25rem .25rem 0;border-bottom:1px solid #8884}"
    "th{font-size:.75rem}td,p{overflow-wrap:anywhere}.go{color:#1a8a4a}.no-go{color:#d0392b}"
    ".charts{display:grid;gap:1.5rem;grid-template-columns:repeat(auto-fit,minmax(22rem,1fr))}"
    "figure{margin:0}figcaption span{margin-left:.75rem}"
    "svg text{font-size:10px;fill:currentColor}svg path{stroke:#8885}"
    "polyline{fill:none;stroke:currentColor;stroke-width:2;stroke-linejoin:round}"
    ".line0{color:#2b7bd0}.line1{color:#d9730d}.line2{color:#a050c8}</style>";

typedef struct Readings {
    double of[MAX_LINES];
} Readings;

typedef struct Chart {
    const char *title;
    const char *lines[MAX_LINES];
    Readings (*read)(const Moment *moment);
} Chart;

static Readings read_rates(const Moment *moment)
{
    return (Readings){{moment->rate, moment->failure_rate}};
}

static Readings read_latencies(const Moment *moment)
{
    return (Readings){{moment->p50_ms, moment->p95_ms, moment->p99_ms}};
}

static Readings read_statements(const Moment *moment)
{
    return (Readings){{vitals_rate(&moment->vitals, COUNTER_STATEMENTS)}};
}

static Readings read_hits(const Moment *moment)
{
    return (Readings){{vitals_hit_percent(&moment->vitals)}};
}

static Readings read_lags(const Moment *moment)
{
    const Peak *peaks = moment->vitals.peaks;
    return (Readings){{peaks[GAUGE_CONSUMER_LAG].value, peaks[GAUGE_OUTBOX_AGE].value}};
}

static Readings read_queues(const Moment *moment)
{
    const Peak *peaks = moment->vitals.peaks;
    return (Readings){{peaks[GAUGE_JOBS].value, peaks[GAUGE_STORE_QUEUE].value}};
}

static const Chart charts[] = {
    {"Requests a second", {"ended", "failed"}, read_rates},
    {"Latency in ms", {"p50", "p95", "p99"}, read_latencies},
    {"Database statements a second", {"all services"}, read_statements},
    {"Cache hits in %", {"all caches"}, read_hits},
    {"Oldest event in seconds", {"consumers", "outboxes"}, read_lags},
    {"Longest queue", {"jobs", "commits"}, read_queues},
};

static void add_element(Buffer *page, const char *tag, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    buffer_add_format(page, "<%s>%s</%s>", tag, escaped, tag);
}

static void add_table(Buffer *page, Table table)
{
    buffer_add_text(page, "<table>");
    for (size_t row = 0; row < table.n_rows; row++) {
        buffer_add_text(page, "\n<tr>");
        for (const char **cell = table.rows[row]; *cell; cell++)
            add_element(page, row == 0 ? "th" : "td", *cell);
    }
    buffer_add_text(page, "</table>\n");
}

/* What the plot's right and top edges stand for. */
typedef struct Extent {
    double seconds;
    double value;
} Extent;

static Extent extent_of(const Chart *chart, const Review *review)
{
    Extent extent = {1, 1};
    for (size_t i = 0; i < review->n_stages; i++) {
        const Stage *stage = review->stages[i];
        for (size_t j = 0; j < stage->n_moments; j++) {
            Readings readings = chart->read(&stage->moments[j]);
            extent.seconds = stage->moments[j].at;
            for (int line = 0; line < MAX_LINES; line++)
                extent.value = fmax(extent.value, readings.of[line]);
        }
    }
    double unit = pow(10, ceil(log10(extent.value)) - 1);
    extent.value = ceil(extent.value / unit) * unit;
    return extent;
}

static double x_of(double seconds, Extent extent)
{
    return PLOT_LEFT + PLOT_WIDTH * seconds / extent.seconds;
}

static double y_of(double value, Extent extent)
{
    return PLOT_TOP + PLOT_HEIGHT * (1 - value / extent.value);
}

static void add_axes(Buffer *page, Extent extent)
{
    for (int i = 0; i <= GRID_LINES; i++) {
        double value = extent.value * i / GRID_LINES;
        double seconds = extent.seconds * i / GRID_LINES;
        double y = y_of(value, extent);
        buffer_add_format(page,
                          "<path d='M%d %.1fh%d'/><text x=%d y=%.1f text-anchor=end>%g</text>"
                          "<text x=%.1f y=%d text-anchor=middle>%.0f s</text>",
                          PLOT_LEFT, y, PLOT_WIDTH, PLOT_LEFT - 6, y + 3, value,
                          x_of(seconds, extent), PLOT_TOP + PLOT_HEIGHT + 16, seconds);
    }
}

/* A moment is drawn level over the time that it covers. */
static void add_stage(Buffer *page, const Chart *chart, const Stage *stage, Extent extent)
{
    double start = stage->moments[0].at - stage->moments[0].vitals.seconds;
    buffer_add_format(page, "<path d='M%.1f %dv%d'/><text x=%.1f y=%d>%.0f/s</text>",
                      x_of(start, extent), PLOT_TOP, PLOT_HEIGHT, x_of(start, extent), PLOT_TOP - 6,
                      stage->rate);
    for (int line = 0; line < MAX_LINES && chart->lines[line]; line++) {
        buffer_add_format(page, "<polyline class=line%d points='", line);
        for (size_t i = 0; i < stage->n_moments; i++) {
            const Moment *moment = &stage->moments[i];
            double y = y_of(chart->read(moment).of[line], extent);
            buffer_add_format(page, "%.1f,%.1f %.1f,%.1f ",
                              x_of(moment->at - moment->vitals.seconds, extent), y,
                              x_of(moment->at, extent), y);
        }
        buffer_add_text(page, "'/>");
    }
}

static void add_chart(Buffer *page, const Chart *chart, const Review *review)
{
    buffer_add_format(page, "<figure><figcaption><b>%s</b>", chart->title);
    for (int line = 0; line < MAX_LINES && chart->lines[line]; line++)
        buffer_add_format(page, "<span class=line%d>%s</span>", line, chart->lines[line]);
    buffer_add_format(page, "</figcaption><svg viewBox='0 0 490 170' role=img aria-label='%s'>",
                      chart->title);

    Extent extent = extent_of(chart, review);
    add_axes(page, extent);
    for (size_t i = 0; i < review->n_stages; i++)
        add_stage(page, chart, review->stages[i], extent);
    buffer_add_text(page, "</svg></figure>\n");
}

const char *review_page(const Review *review)
{
    Buffer page = {0};
    buffer_add_format(&page, "%s\n<header class=%s>", head, review->verdict.is_go ? "go" : "no-go");
    add_element(&page, "h1", review_headline(review));
    buffer_add_format(&page, "</header><p>Rehearsed at %s.</p>", time_format(review->began));
    add_table(&page, table_of_signals(review));
    add_table(&page, table_of_breakages(review));
    add_table(&page, table_of_stages(review));

    buffer_add_text(&page, "<div class=charts>");
    for (size_t i = 0; i < COUNT_OF(charts); i++)
        add_chart(&page, &charts[i], review);
    buffer_add_text(&page, "</div>");

    for (size_t i = 0; i < review->n_stages; i++) {
        add_element(&page, "h2", review->stages[i]->name);
        add_table(&page, table_of_routes(review->stages[i]));
    }
    buffer_add_text(&page, "<h2>The shop</h2>");
    for (size_t i = 0; i < review->notes.n_items; i++)
        add_element(&page, "p", review->notes.items[i]);
    add_element(&page, "p", text_format("Most requests were for %s.", texts_joined(&review->skus)));
    return buffer_text(&page);
}
