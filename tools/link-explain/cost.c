/* --cost: the dominator tree of the live sections, from the largest cost down. */
#include "link-explain/view.h"

enum {
    LISTED_OWN = 24,
    LISTED_TOOLCHAIN = 12,
    NOTABLE_PART = 25,
    VISIBLE_PART = 100,
    MOST_REGIONS = 3,
    GAP = 2
};

/* What the view knows of a node. Its children go by what they retain, the most first. */
struct branch {
    uint32_t first_child, next;
    uint64_t by_region[MOST_REGIONS];
    bool holds_own, is_listed;
};

struct tree {
    struct link_view *view;
    ol_graph *graph;
    struct branch *branches;                       /* by node */
    const ol_memory_region *regions[MOST_REGIONS]; /* that have a column */
    size_t region_count, widths[1 + MOST_REGIONS];
    bool has_shared_sections;
};

static const ol_node *node_at(const ol_graph *graph, uint32_t number)
{
    return &graph->nodes.items[number];
}

static bool is_own(const ol_node *node)
{
    return node->file && node->file->is_own;
}

static void print_records(struct link_view *view, const ol_graph *graph)
{
    static const char *const keys[] = {"symbol",         "file",   "section",
                                       "output_section", "size",   "retained",
                                       "kept_by",        "region", NULL};
    const char **keepers = OL_ALLOCATE(const char *, graph->nodes.count);
    OL_LOCAL struct out path = {0};
    const ol_graph_file *file = NULL;
    OL_EACH (number, &graph->order) {
        const ol_node *above = node_at(graph, node_at(graph, *number)->dominator);
        keepers[*number] =
            above->name && above->section ? above->name : keepers[above - graph->nodes.items];
    }
    record_header(view->out, view->format, keys);
    OL_EACH (node, &graph->nodes) {
        if (node->fate != OL_FATE_LIVE || !node->size)
            continue;
        if (node->file && node->file != file) {
            out_clear(&path);
            link_tidy_path(&path, (file = node->file)->name);
        }
        struct record record = record_start(view->out, view->format, keys);
        record_text(&record, node->name);
        record_text(&record, node->file ? out_string(&path) : NULL);
        record_text(&record, node->section);
        record_text(&record, node->output ? node->output->name : NULL);
        record_count(&record, node->size);
        record_count(&record, node->retained);
        record_text(&record, keepers[node - graph->nodes.items]);
        record_text(&record,
                    node->output && node->output->region ? node->output->region->name : NULL);
        record_end(&record);
    }
    free(keepers);
}

/* With one region, its column would only repeat the first. */
static void choose_regions(struct tree *tree)
{
    OL_EACH (region, &tree->graph->outline->regions) {
        if (!region->used)
            continue;
        size_t slot = tree->region_count < MOST_REGIONS ? tree->region_count++ : 0;
        for (size_t i = 1; tree->regions[slot] && i < MOST_REGIONS; i++)
            slot = tree->regions[i]->used < tree->regions[slot]->used ? i : slot;
        if (!tree->regions[slot] || tree->regions[slot]->used < region->used)
            tree->regions[slot] = region;
    }
    tree->region_count = tree->region_count > 1 ? tree->region_count : 0;
}

static void add_up(const struct tree *tree)
{
    const ol_graph *graph = tree->graph;
    for (size_t i = graph->order.count; --i > 0;) {
        const ol_node *node = node_at(graph, graph->order.items[i]);
        struct branch *branch = &tree->branches[graph->order.items[i]];
        struct branch *above = &tree->branches[node->dominator];
        above->holds_own |= branch->holds_own |= is_own(node) && node->size;
        for (size_t k = 0; k < tree->region_count; k++) {
            if (node->output && (node->output->region == tree->regions[k] ||
                                 node->output->load_region == tree->regions[k]))
                branch->by_region[k] += node->size;
            above->by_region[k] += branch->by_region[k];
        }
    }
}

static int compare_costs(const void *left, const void *right)
{
    const ol_node *a = *(const ol_node *const *)left, *b = *(const ol_node *const *)right;
    return a->retained != b->retained ? OL_COMPARE(b->retained, a->retained) : OL_COMPARE(a, b);
}

/* What the user can do without is their own code, and what that calls. So of the toolchain's
 * insides only the largest are listed. */
static void choose_nodes(const struct tree *tree)
{
    const ol_graph *graph = tree->graph;
    OL_LOCAL OL_VECTOR(const ol_node *) sorted = {0};
    OL_EACH (number, &graph->order)
        if (*number && node_at(graph, *number)->retained)
            OL_PUSH(&sorted, node_at(graph, *number));
    OL_SORT(&sorted, compare_costs);
    size_t own = 0, others = 0;
    OL_EACH (node, &sorted) {
        uint32_t number = (uint32_t)(*node - graph->nodes.items), above = (*node)->dominator;
        bool is_users = tree->branches[number].holds_own || is_own(node_at(graph, above));
        bool is_on_top = !above && (*node)->root != OL_ROOT_LINKER;
        bool is_notable = (*node)->retained >
                          node_at(graph, 0)->retained / (is_on_top ? VISIBLE_PART : NOTABLE_PART);
        if (!tree->view->show_all &&
            (is_users ? own++ >= LISTED_OWN : !is_notable || others++ >= LISTED_TOOLCHAIN))
            continue;
        for (; number && !tree->branches[number].is_listed;
             number = node_at(graph, number)->dominator)
            tree->branches[number].is_listed = true;
    }
    for (size_t i = sorted.count; i--;) {
        uint32_t number = (uint32_t)(sorted.items[i] - graph->nodes.items);
        struct branch *above = &tree->branches[sorted.items[i]->dominator];
        tree->branches[number].next = above->first_child;
        above->first_child = number;
    }
}

/* The reference that says most: its dominator's, or else one in the user's own code. */
static const ol_edge *best_edge(const ol_graph *graph, uint32_t number, size_t *users)
{
    const ol_edge *best = NULL, *previous = NULL;
    unsigned best_score = 0;
    for (size_t i = 0; i < ol_edges_to(graph, number); i++) {
        const ol_edge *edge = ol_edge_to(graph, number, i);
        const ol_node *from = node_at(graph, edge->from);
        if (from->fate != OL_FATE_LIVE || ol_graph_dominates(graph, number, edge->from))
            continue;
        unsigned score = 1U + (edge->from == node_at(graph, number)->dominator) + 2U * is_own(from);
        *users += !previous || previous->from != edge->from;
        previous = edge;
        if (score > best_score) {
            best = edge;
            best_score = score;
        }
    }
    return best;
}

static void write_node(struct link_view *view, struct out *out, const ol_node *node,
                       const char *name, size_t columns)
{
    if (name) {
        link_print_symbol(view, out, name, columns);
    } else if (node->file) {
        columns -= OL_MIN(columns, strlen("()"));
        columns -= out_short_path(out, basename(node->file->name), columns / 2);
        out_char(out, '(');
        link_print_section(view, out, node->section, columns);
        out_char(out, ')');
    } else {
        link_print_section(view, out, node->section, columns);
    }
}

static void print_reference(const struct tree *tree, const ol_edge *edge, size_t users, size_t room)
{
    /* Each takes the user and its source line: both, the first, or the second. */
    static const char *const phrases[][3] = {
        [OL_EDGE_CALL] = {N_("called from %s at %s"), N_("called from %s"), N_("called at %s")},
        [OL_EDGE_REFERENCE] = {N_("used by %s at %s"), N_("used by %s"), N_("used at %s")},
        [OL_EDGE_UNWIND] = {NULL, N_("to unwind %s"), NULL},
        [OL_EDGE_COMPANION] = {NULL, N_("which goes with %s"), NULL},
    };
    enum { LONG_NAME = 24 };
    struct out *out = tree->view->out;
    OL_LOCAL struct out user = {0}, line = {0};
    const ol_node *from = node_at(tree->graph, edge->from);
    ol_use_site site = ol_edge_site(tree->graph, edge);
    write_node(tree->view, &user, from, site.function, room * 2 / 3);
    if (site.line && phrases[edge->kind][0])
        out_sentence(&line, "%s:%u", basename(site.source), (unsigned)site.line);
    /* A long name is not worth repeating, where it stands right above. */
    bool is_implied = out_size(&user) > LONG_NAME && phrases[edge->kind][0] && !from->has_others &&
                      users == 1 && edge->from == node_at(tree->graph, edge->to)->dominator;
    if (is_implied && !out_size(&line))
        return;
    out_text(out, ", ");
    out_printf(out, _(phrases[edge->kind][is_implied ? 2 : !out_size(&line)]),
               out_string(is_implied ? &line : &user), out_string(&line));
    if (users > 1)
        out_printf(out, PLURAL(" and %zu other", " and %zu others", users - 1), users - 1);
}

/* Returns the columns that are left. Deep in the tree, a number stands for the indentation. */
static size_t start_row(const struct tree *tree, uint64_t retained, const uint64_t *others,
                        size_t depth)
{
    enum { DEEPEST = 16, LEVEL = 2 };
    struct out *out = tree->view->out;
    size_t column_count = 1 + OL_MAX(tree->region_count, 1);
    size_t used = 0;
    for (size_t i = 0; i < column_count; i++) {
        link_print_count(out, i ? others[i - 1] : retained, tree->widths[i]);
        out_spaces(out, GAP);
        used += tree->widths[i] + GAP;
    }
    size_t deepest = OL_MAX(OL_MIN(DEEPEST, screen_room(used) / 3 / LEVEL), 2);
    if (depth > deepest)
        out_printf(out, "%*zu ", (int)(LEVEL * deepest - 1), depth);
    else
        out_spaces(out, (ptrdiff_t)(LEVEL * depth));
    out_hang_further(out);
    return screen_room(used + LEVEL * OL_MIN(depth, deepest) + strlen(","));
}

static void print_node(struct tree *tree, uint32_t number, size_t depth)
{
    static const char *const roots[] = {
        [OL_ROOT_ENTRY] = N_("the entry point"),
        [OL_ROOT_KEEP] = N_("kept by the script"),
        [OL_ROOT_VECTORS] = N_("which points to the entry point"),
        [OL_ROOT_REQUIRED] = N_("asked for by an option or the script"),
        [OL_ROOT_EXPORTED] = N_("exported"),
        [OL_ROOT_STARTUP] = N_("run at the start or the exit"),
        [OL_ROOT_ALWAYS] = N_("always kept"),
        [OL_ROOT_MARKED] = N_("kept for its __start_ or __stop_ symbol"),
        [OL_ROOT_UNASKED] = N_("kept though nothing else refers to it"),
        [OL_ROOT_UNSEEN] = N_("kept for a reason that only the link line would tell"),
        [OL_ROOT_LINKER] = N_("the linker's own part"),
    };
    struct out *out = tree->view->out;
    const ol_node *node = node_at(tree->graph, number);
    size_t users = 0;
    size_t room =
        start_row(tree, node->retained,
                  tree->region_count ? tree->branches[number].by_region : &node->size, depth);
    const ol_edge *edge = node->root ? NULL : best_edge(tree->graph, number, &users);
    /* A section of several names goes by one that fills it, or else by the one that is used. */
    bool is_filled = !node->has_others || node->symbol->size > node->size / 2;
    const char *name = edge && !is_filled ? ol_edge_name(tree->graph, edge) : node->name;
    write_node(tree->view, out, node, name, room);
    if (name && node->has_others)
        out_text(out, _(" and more"));
    tree->has_shared_sections |= is_own(node) && node->has_others;
    if (edge)
        print_reference(tree, edge, users, room);
    else
        out_printf(out, ", %s", _(roots[node->root]));
    out_char(out, '\n');
}

/* Sums up the children that are not listed, where some are and the rest matters. */
static void print_rest(const struct tree *tree, uint32_t number, size_t depth)
{
    uint64_t retained = 0, others[MOST_REGIONS] = {0};
    size_t count = 0, listed = 0;
    for (uint32_t child = tree->branches[number].first_child; child;
         child = tree->branches[child].next) {
        if (tree->branches[child].is_listed) {
            listed++;
            continue;
        }
        count++;
        retained += node_at(tree->graph, child)->retained;
        for (size_t i = 0; i < MOST_REGIONS; i++)
            others[i] += tree->region_count ? tree->branches[child].by_region[i]
                                            : node_at(tree->graph, child)->size;
    }
    if (!count || !listed ||
        (number && retained < node_at(tree->graph, number)->retained / NOTABLE_PART))
        return;
    start_row(tree, retained, others, depth);
    out_printf(tree->view->out, PLURAL("(%zu more)\n", "(%zu more)\n", count), count);
}

static uint32_t listed_from(const struct tree *tree, uint32_t number)
{
    while (number && !tree->branches[number].is_listed)
        number = tree->branches[number].next;
    return number;
}

/* Without recursion, since a chain of calls can be as long as the program. */
static void print_tree(struct tree *tree)
{
    uint32_t above = 0, number = listed_from(tree, tree->branches[0].first_child);
    for (size_t depth = 0;;) {
        if (number) {
            print_node(tree, number, depth++);
            above = number;
            number = listed_from(tree, tree->branches[number].first_child);
            continue;
        }
        print_rest(tree, above, depth--);
        if (!above)
            return;
        number = listed_from(tree, tree->branches[above].next);
        above = node_at(tree->graph, above)->dominator;
    }
}

static void print_kinds(struct link_view *view)
{
    enum { ALL = CONTENT_COUNT, KIND_COUNT };
    uint64_t sizes[KIND_COUNT] = {0};
    for (size_t i = 0; i < view->outline->output_count; i++) {
        const ol_output_section *section = &view->outline->outputs[i];
        uint64_t size = section->flags & OL_SECTION_ALLOC ? section->size : 0;
        sizes[ALL] += size;
        sizes[link_content_of(section)] += size - OL_MIN(size, section->zeros);
        sizes[CONTENT_ZEROS] += OL_MIN(size, section->zeros);
    }
    struct out texts[KIND_COUNT] = {0};
    for (size_t i = 0; i < KIND_COUNT; i++)
        link_print_count(&texts[i], sizes[i], 0);
    out_sentence(
        view->out,
        _("%s takes %s bytes of memory: %s of code, %s of constants, %s of data and %s of zeros."),
        view->output_name, out_string(&texts[ALL]), out_string(&texts[CONTENT_CODE]),
        out_string(&texts[CONTENT_CONSTANTS]), out_string(&texts[CONTENT_DATA]),
        out_string(&texts[CONTENT_ZEROS]));
    out_char(view->out, '\n');
    for (size_t i = 0; i < KIND_COUNT; i++)
        out_free(&texts[i]);
}

static void print_titles(struct tree *tree)
{
    enum { WIDEST_TITLE = 12 };
    const ol_node *all = node_at(tree->graph, 0);
    OL_LOCAL struct out text = {0};
    for (size_t i = 0; i <= OL_MAX(tree->region_count, 1); i++) {
        const ol_memory_region *region = i && tree->region_count ? tree->regions[i - 1] : NULL;
        out_clear(&text);
        link_print_count(&text, region ? tree->branches[0].by_region[i - 1] : all->retained, 0);
        size_t widest = out_columns(&text);
        out_clear(&text);
        size_t width = out_short_name(&text,
                                      region ? region->name
                                      : i    ? _("OWN")
                                             : _("RETAINED"),
                                      WIDEST_TITLE);
        tree->widths[i] = OL_MAX(width, widest);
        out_spaces(tree->view->out, (ptrdiff_t)(tree->widths[i] - width + (i ? GAP : 0)));
        out_text(tree->view->out, out_string(&text));
    }
    out_char(tree->view->out, '\n');
}

void link_print_costs(struct link_view *view)
{
    ol_graph *graph = link_graph(view, false, true);
    if (graph && view->as_records)
        print_records(view, graph);
    if (!graph || view->as_records)
        return;
    struct tree tree = {view, graph, .branches = OL_ALLOCATE(struct branch, graph->nodes.count)};
    choose_regions(&tree);
    add_up(&tree);
    choose_nodes(&tree);
    if (view->outline->regions.count)
        link_print_regions(view);
    else
        print_kinds(view);
    out_printf(view->out, "\n%s\n\n",
               _("RETAINED is what --gc-sections would free if nothing referred to an item: the "
                 "item, and all that only it keeps, which is indented under it."));
    print_titles(&tree);
    print_tree(&tree);
    if (!graph->may_collect)
        out_printf(
            view->out, "\n%s\n",
            _("This link lacks --gc-sections, so it keeps all of each object that it takes."));
    if (tree.has_shared_sections)
        out_printf(view->out, "%s%s\n", graph->may_collect ? "\n" : "",
                   _("Some of your sections hold several names. Compile with -ffunction-sections "
                     "-fdata-sections to tell them apart."));
    free(tree.branches);
}
