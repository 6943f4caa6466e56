/* The kernel's memory: its tables, and then each role's sheets. */
#include "kernels/zoo/retrograde.h"

/* Lays end to end a row for each pattern of so many squares, and returns their length in all.
 * `starts` may be NULL. */
static uint32_t list_rows(const zoo_index *index, int squares, uint32_t *starts) {
    int lengths[ZOO_SQUARES_MAX + 1] = {0};
    for (int posts = 0; posts <= POSTS_MAX; posts++) {
        lengths[posts] = pw_zoo_row_length(&index->rules, posts);
    }
    uint32_t length = 0;
    for (unsigned pattern = 0; pattern < 1U << squares; pattern++) {
        if (starts) {
            starts[pattern] = length;
        }
        length += (uint32_t)lengths[__builtin_popcount(pattern)];
    }
    return length;
}

/* Where taking positions one by one costs about as much as a sweep. */
static uint32_t news_capacity(const zoo_index *index) {
    return (uint32_t)(index->case_slots / 12);
}

/* The attacker's sheets have one bitmap, and the defender's two. */
uint64_t pw_zoo_work_bytes(const zoo_index *index, int attacker) {
    uint64_t bitmaps = 0;
    for (int i = 0; i < index->lion_pair_count; i++) {
        bitmaps += index->turns ? 3 : index->lions[i].side == attacker ? 1 : 2;
    }
    return sizeof(zoo_work) +
           bitmaps * list_rows(index, index->squares - 2, NULL) * sizeof(zoo_bundle) +
           list_rows(index, index->squares, NULL) * sizeof(uint16_t) +
           2 * (uint64_t)news_capacity(index) * sizeof(zoo_position);
}

static unsigned with_twins_swapped(unsigned owners, unsigned kinds) {
    for (int kind = 0; kind < HAND_KINDS; kind++) {
        unsigned two = owners >> 2 * kind & 3;
        owners ^= kinds >> kind & 1 && (two == 1 || two == 2) ? 3U << 2 * kind : 0;
    }
    return owners;
}

static void list_cases(const zoo_index *index, bool attacks, zoo_role *role) {
    for (int kind = 0; kind < HAND_KINDS && !attacks; kind++) {
        role->swapped_in_hand |= (unsigned)(index->rules.counts[kind] == ZOO_TWINS) << kind;
    }
    for (unsigned attackers = 0; attackers < CASES; attackers++) {
        unsigned owners = (attacks ? attackers : ~attackers) & index->all_pieces;
        role->stored_cases |= (uint64_t)(index->case_place[owners] < index->stored_cases)
                              << attackers;
        for (unsigned kinds = 0; kinds < 1 << HAND_KINDS; kinds++) {
            role->case_starts[kinds][attackers] =
                index->case_place[with_twins_swapped(owners, kinds)] * index->case_slots;
        }
    }
}

static void list_spots(const zoo_index *index, zoo_sheet *sheet) {
    const zoo_lions *lions = &index->lions[sheet->view.lion_pair];
    for (int number = 0; number < index->squares - 2; number++) {
        for (int mirrored = 0; mirrored <= MIRRORED; mirrored++) {
            int square = lions->squares[sheet->view.map ^ mirrored][number];
            sheet->spots[mirrored][square] = (uint8_t)(2 * number);
        }
    }
}

/* A move leaves the other role's lion where it is, so sheets that share it come together and find
 * what they read in the cache. Returns the end of the memory that they take. */
static zoo_bundle *list_sheets(zoo_work *work, int number, uint8_t *codes, uint32_t bundles,
                               zoo_bundle *memory) {
    const zoo_index *index = work->index;
    zoo_role *role = &work->roles[number];
    for (int other = 0; other < index->squares; other++) {
        for (int own = 0; own < index->squares; own++) {
            zoo_sheet sheet = {
                .open = memory,
                .sought = number == ATTACKER ? memory : memory + bundles,
                .above = {~0U << (own < other ? own : other), ~0U << (own < other ? other : own)},
                .view = index->views[role->side][own][other],
            };
            sheet.lions[number] = (uint8_t)own;
            sheet.lions[!number] = (uint8_t)other;
            if (sheet.view.lion_pair == NO_LION_PAIR ||
                zoo_lean_right(index, sheet.lions[ATTACKER], sheet.lions[DEFENDER])) {
                continue;
            }
            sheet.codes = codes + (uint64_t)sheet.view.lion_pair * index->placement_count;
            list_spots(index, &sheet);
            memory = sheet.sought + bundles;
            role->sheet_at[sheet.lions[ATTACKER]][sheet.lions[DEFENDER]] =
                &role->sheets[role->sheet_count];
            role->sheets[role->sheet_count++] = sheet;
        }
    }
    return memory;
}

static void list_bits(zoo_work *work, int posts) {
    const zoo_shape *shape = &work->shapes[posts];
    for (int number = 0; number < shape->length; number++) {
        const zoo_arrangement *arrangement = &shape->arrangements[number];
        for (unsigned bit = 0; bit < BUNDLE_BITS; bit++) {
            if (shape->real[number][bit / CASES] >> bit % CASES & 1 && !(bit & arrangement->held)) {
                work->bits[zoo_pieces(zoo_position_at(arrangement, posts, bit))] =
                    (uint32_t)arrangement->parted << 16 | (number * BUNDLE_BITS + bit);
            }
        }
    }
}

static void mirror_row(const zoo_work *work, unsigned pattern, uint16_t *images) {
    const zoo_shape *shape = zoo_shape_of(work, pattern);
    const uint8_t *mirror = work->index->maps[MIRRORED];
    unsigned image = zoo_image_of(mirror, pattern);
    int posts[HAND_POST + 1] = {[HAND_POST] = HAND_POST};
    for (int post = 0; pattern; pattern &= pattern - 1) {
        posts[post++] = zoo_post_of(image, mirror[__builtin_ctz(pattern)]);
    }
    for (int number = 0; number < shape->length; number++) {
        int spelling = 0, swapped = 0;
        for (int kind = 0; kind < HAND_KINDS; kind++) {
            int first = posts[shape->arrangements[number].posts[kind][0]];
            int second = posts[shape->arrangements[number].posts[kind][1]];
            spelling += kind * (zoo_digit_worth(first) + zoo_digit_worth(second));
            swapped |= (first > second) << kind;
        }
        images[number] = (uint16_t)(shape->spelt[spelling] << HAND_KINDS | swapped);
    }
}

static void list_images(zoo_work *work) {
    for (unsigned kinds = 0; kinds < 1 << HAND_KINDS; kinds++) {
        pw_zoo_swap(kinds, &work->swaps[kinds]);
    }
    list_rows(work->index, work->index->squares, work->image_starts);
    for (unsigned pattern = 0; pattern < 1U << work->index->squares; pattern++) {
        if (__builtin_popcount(pattern) <= POSTS_MAX) {
            mirror_row(work, pattern, work->images + work->image_starts[pattern]);
        }
    }
}

void pw_zoo_lay_out(const zoo_index *index, int attacker, uint8_t *codes, zoo_work *work) {
    work->index = index;
    for (int posts = 0; posts <= POSTS_MAX; posts++) {
        pw_zoo_shape(&index->rules, posts, &work->shapes[posts]);
        list_bits(work, posts);
    }
    for (int number = 0; number < ROW_MAX; number++) {
        work->everything[number] |= UINT64_MAX;
    }
    uint32_t bundles = list_rows(index, index->squares - 2, work->row_starts);
    zoo_bundle *memory = (zoo_bundle *)(work + 1);
    for (int number = DEFENDER; number <= ATTACKER; number++) {
        zoo_role *role = &work->roles[number];
        role->side = number == ATTACKER ? attacker : !attacker;
        pw_zoo_mover(&index->rules, role->side, number == ATTACKER, &role->mover);
        list_cases(index, number == ATTACKER, role);
        memory = list_sheets(work, number, codes, bundles, memory);
    }
    work->news_capacity = news_capacity(index);
    work->roles[DEFENDER].news = (zoo_position *)memory;
    work->roles[ATTACKER].news = (zoo_position *)memory + work->news_capacity;
    work->images = (uint16_t *)(work->roles[ATTACKER].news + work->news_capacity);
    if (index->mirrors) {
        list_images(work);
    }
}
