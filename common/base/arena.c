#include "common/base/arena.h"

#include <glib.h>
#include <string.h>

enum {
    PAGE_SIZE = 16 * 1024,
    MAX_SPARE_PAGES = 256,
    /* Shorter arrays are copied each time they grow, which is cheaper than tracking them. */
    SHORTEST_TRACKED_ARRAY = 8,
};

/* Under AddressSanitizer every allocation is a block of its own, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
static const bool shares_pages = false;
#else
static const bool shares_pages = true;
#endif

typedef struct Block {
    struct Block *next;
    alignas(max_align_t) char data[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *resource;
} Deferred;

struct Arena {
    char *next;
    size_t left;
    Block *pages;
    Block *large_blocks;
    Deferred *deferred;
    /* Array → its count. Each has room up to the next power of two. */
    GHashTable *growing;
};

static Block *spare_pages;
static size_t spare_page_count;

static Block *block_new(size_t size)
{
    g_assert(size < G_MAXSSIZE);
    return g_malloc(sizeof(Block) + size);
}

static void *link_block(Block **list, Block *block)
{
    block->next = *list;
    *list = block;
    return block->data;
}

static Block *unlink_block(Block **list)
{
    Block *block = *list;
    *list = block->next;
    return block;
}

static Block *take_page(void)
{
    if (!spare_pages)
        return block_new(PAGE_SIZE);
    spare_page_count--;
    return unlink_block(&spare_pages);
}

static void return_page(Block *page)
{
    if (spare_page_count == MAX_SPARE_PAGES) {
        g_free(page);
        return;
    }
    spare_page_count++;
    link_block(&spare_pages, page);
}

Arena *arena_new(void)
{
    Arena *arena = g_new(Arena, 1);
    *arena = (Arena){0};
    return arena;
}

void arena_free(Arena *arena)
{
    for (const Deferred *call = arena->deferred; call; call = call->next)
        call->release(call->resource);
    while (arena->pages)
        return_page(unlink_block(&arena->pages));
    while (arena->large_blocks)
        g_free(unlink_block(&arena->large_blocks));
    if (arena->growing)
        g_hash_table_destroy(arena->growing);
    g_free(arena);
}

void *arena_allocate(Arena *arena, size_t size)
{
    if (!shares_pages || size > PAGE_SIZE / 4)
        return link_block(&arena->large_blocks, block_new(size));

    size = (MAX(size, 1) + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (size > arena->left) {
        arena->next = link_block(&arena->pages, take_page());
        arena->left = PAGE_SIZE;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void arena_defer(Arena *arena, void (*release)(void *), void *resource)
{
    Deferred *call = arena_allocate(arena, sizeof *call);
    *call = (Deferred){arena->deferred, release, resource};
    arena->deferred = call;
}

static void *copy_array(Arena *arena, const void *array, size_t used, size_t room)
{
    void *copy = arena_allocate(arena, room);
    return used ? memcpy(copy, array, used) : copy;
}

void *arena_extend(Arena *arena, void *array, size_t count, size_t item_size)
{
    if (count < SHORTEST_TRACKED_ARRAY)
        return copy_array(arena, array, count * item_size, (count + 1) * item_size);

    if (!arena->growing)
        arena->growing = g_hash_table_new(NULL, NULL);
    bool is_tracked = GPOINTER_TO_SIZE(g_hash_table_lookup(arena->growing, array)) == count;
    bool is_full = (count & (count - 1)) == 0;
    if (!is_tracked || is_full)
        array = copy_array(arena, array, count * item_size, item_size << g_bit_storage(count));
    g_hash_table_insert(arena->growing, array, GSIZE_TO_POINTER(count + 1));
    return array;
}
