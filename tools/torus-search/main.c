/* Finds operators that make given words generic broadcast trees on given tori, all at once. */
#include "cnf.h"

#include <ctype.h>
#include <err.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: torus-search [--walls] [--symmetric] [LETTER=OPERATOR]... COLUMNSxROWS:WORD...\n"
    "\n"
    "A word has one letter a round. An operator names the register (N, E, S, W, B, or - for\n"
    "none) that goes north, east, south and west, and then the one that the buffer keeps, if\n"
    "any. A dot leaves one open, and a letter without a definition is four dots.\n"
    "Rounds in (brackets) must move each head straight north or south by four rows.\n"
    "Prints every letter's operator, or exits with 1 if there is no solution.\n"
    "\n"
    "  --walls      the root is in the middle column, and no arc joins the last to the first\n"
    "  --symmetric  a half turn about the root maps the tree to itself\n";

enum {
    PORTS = 4,
    BUFFER = 4,
    REGISTERS = 5,
    NONE = REGISTERS,
    MAX_SIDE = 32,
    MAX_ROUNDS = 256,
    GLIDE = 4
};
static const char names[] = "NESWB-";
static const int step_x[REGISTERS] = {0, 1, 0, -1, 0};
static const int step_y[REGISTERS] = {1, 0, -1, 0, 0};

struct letter {
    bool defined;
    int takes[REGISTERS][REGISTERS + 1]; /* [to][from], as literals */
};

struct search {
    struct cnf cnf;
    bool walls, symmetric;
    struct letter letters[UCHAR_MAX + 1];
};

/* One word on one torus. */
struct board {
    int columns, rows, nodes, root, rounds;
    int glide_from, glide_to; /* the rounds before each bracket */
    unsigned char word[MAX_ROUNDS];
    int at[MAX_ROUNDS + 1][REGISTERS][MAX_SIDE * MAX_SIDE]; /* where each head is, as literals */
};

static void encode_symmetry(struct cnf *cnf, const struct letter *letter)
{
    static const int opposite[] = {2, 3, 0, 1, BUFFER, NONE};
    for (int to = 0; to < PORTS; to++)
        for (int from = 0; from <= NONE; from++)
            CNF_ANY(cnf, -letter->takes[to][from], letter->takes[opposite[to]][opposite[from]]);
}

static void define_letter(struct search *search, unsigned char name, const char *text)
{
    size_t length = strlen(text);
    if (length < PORTS || length > REGISTERS || strspn(text, "NESWB-.") != length)
        errx(2, "'%s' is not an operator", text);
    struct letter *letter = &search->letters[name];
    letter->defined = true;
    for (size_t to = 0; to < REGISTERS; to++) {
        int source = to < length ? text[to] : '-';
        int *takes = letter->takes[to];
        for (int from = 0; from <= NONE; from++) {
            int given = source == names[from] ? CNF_TRUE : CNF_FALSE;
            takes[from] = source == '.' ? cnf_variable(&search->cnf) : given;
        }
        cnf_any(&search->cnf, takes, NONE + 1);
        cnf_at_most(&search->cnf, takes, NONE + 1, 1);
    }
    if (search->symmetric)
        encode_symmetry(&search->cnf, letter);
}

/* The node from which a step into register `to` reaches `node`, or -1 if a wall is between. */
static int sender(const struct search *search, const struct board *board, int node, int to)
{
    int x = node / board->rows - step_x[to];
    int y = node % board->rows - step_y[to];
    if (search->walls && (x < 0 || x >= board->columns))
        return -1;
    return (x + board->columns) % board->columns * board->rows + (y + board->rows) % board->rows;
}

/* Returns the literal that says that the step from `source` is taken. */
static int encode_step(struct cnf *cnf, const int *takes, int before[][MAX_SIDE * MAX_SIDE],
                       int source)
{
    int reasons[REGISTERS + 1];
    bool possible = false;
    for (int from = 0; from < REGISTERS; from++) {
        reasons[from] = takes[from] == CNF_FALSE ? CNF_FALSE : before[from][source];
        possible |= reasons[from] != CNF_FALSE;
    }
    if (!possible)
        return CNF_FALSE;
    int step = cnf_variable(cnf);
    for (int from = 0; from < REGISTERS; from++) {
        CNF_ANY(cnf, -takes[from], -before[from][source], step);
        CNF_ANY(cnf, -takes[from], before[from][source], -step);
    }
    CNF_ANY(cnf, -takes[NONE], -step);
    reasons[REGISTERS] = -step;
    cnf_any(cnf, reasons, REGISTERS + 1);
    return step;
}

/* After each round a register is either empty or at exactly one node. */
static void encode_register(struct search *search, struct board *board, int round, int to)
{
    const int *takes = search->letters[board->word[round - 1]].takes[to];
    int *at = board->at[round][to];
    int choices[MAX_SIDE * MAX_SIDE + 1];
    for (int node = 0; node < board->nodes; node++) {
        int source = sender(search, board, node, to);
        at[node] =
            source < 0 ? CNF_FALSE : encode_step(&search->cnf, takes, board->at[round - 1], source);
        choices[node] = at[node];
    }
    choices[board->nodes] = takes[NONE];
    cnf_any(&search->cnf, choices, (size_t)board->nodes + 1);
    cnf_at_most(&search->cnf, at, (size_t)board->nodes, 1);
}

/* Every node but the root is reached exactly once. */
static void encode_delivery(struct cnf *cnf, const struct board *board, int node)
{
    int arrivals[MAX_ROUNDS * PORTS];
    size_t count = 0;
    for (int round = 1; round <= board->rounds; round++)
        for (int port = 0; port < PORTS; port++)
            arrivals[count++] = board->at[round][port][node];
    if (node != board->root)
        cnf_any(cnf, arrivals, count);
    cnf_at_most(cnf, arrivals, count, node != board->root);
}

/* Follows from delivery, but a solver is slow to count. */
static void encode_slack(struct search *search, const struct board *board)
{
    int idle[MAX_ROUNDS * PORTS];
    int count = 0;
    for (int round = 0; round < board->rounds; round++)
        for (int port = 0; port < PORTS; port++)
            idle[count++] = search->letters[board->word[round]].takes[port][NONE];
    cnf_at_most(&search->cnf, idle, (size_t)count, count - (board->nodes - 1));
}

/* The buffer keeps only what the next round takes up. */
static void encode_tightness(struct search *search, const struct board *board, int round)
{
    int uses[REGISTERS + 1] = {search->letters[board->word[round - 1]].takes[BUFFER][NONE]};
    size_t count = 1;
    for (int to = 0; round < board->rounds && to < REGISTERS; to++)
        uses[count++] = search->letters[board->word[round]].takes[to][BUFFER];
    cnf_any(&search->cnf, uses, count);
}

static void encode_glide(struct cnf *cnf, const struct board *board, int port)
{
    const int *before = board->at[board->glide_from][port],
              *after = board->at[board->glide_to][port];
    for (int node = 0; node < board->nodes; node++) {
        int y = node % board->rows, column = node - y;
        CNF_ANY(cnf, -before[node], after[column + (y + GLIDE) % board->rows],
                after[column + (y + GLIDE * (board->rows - 1)) % board->rows]);
    }
}

static void parse_word(struct board *board, const char *text)
{
    board->rounds = board->glide_from = board->glide_to = 0;
    for (const char *at = text; *at; at++) {
        if (*at == '(')
            board->glide_from = board->rounds;
        else if (*at == ')')
            board->glide_to = board->rounds;
        else if (board->rounds < MAX_ROUNDS)
            board->word[board->rounds++] = (unsigned char)*at;
        else
            errx(2, "'%s' has more than %d rounds", text, MAX_ROUNDS);
    }
}

static void parse_board(struct board *board, const char *text)
{
    char *end = NULL;
    long columns = strtol(text, &end, 10);
    long rows = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end != ':' || columns < 2 || columns > MAX_SIDE || rows < 2 || rows > MAX_SIDE)
        errx(2, "'%s' is not COLUMNSxROWS:WORD with sides from 2 to %d", text, MAX_SIDE);
    parse_word(board, end + 1);
    if (board->rounds * PORTS < columns * rows - 1)
        errx(2, "'%s' has too few rounds", text);
    board->columns = (int)columns;
    board->rows = (int)rows;
    board->nodes = board->columns * board->rows;
    board->root = (board->columns - 1) / 2 * board->rows;
}

static void encode_board(struct search *search, const char *text)
{
    static struct board board;
    parse_board(&board, text);
    for (int to = 0; to < REGISTERS; to++)
        for (int node = 0; node < board.nodes; node++)
            board.at[0][to][node] = to < PORTS && node == board.root ? CNF_TRUE : CNF_FALSE;
    for (int round = 1; round <= board.rounds; round++) {
        if (!search->letters[board.word[round - 1]].defined)
            define_letter(search, board.word[round - 1], "....");
        for (int to = 0; to < REGISTERS; to++)
            encode_register(search, &board, round, to);
    }
    for (int node = 0; node < board.nodes; node++)
        encode_delivery(&search->cnf, &board, node);
    for (int round = 1; round <= board.rounds; round++)
        encode_tightness(search, &board, round);
    for (int port = 0; board.glide_from < board.glide_to && port < PORTS; port++)
        encode_glide(&search->cnf, &board, port);
    encode_slack(search, &board);
}

static void print_letter(const struct search *search, int name)
{
    printf("%c=", name);
    for (int to = 0; to < REGISTERS; to++)
        for (int from = 0; from <= NONE; from++)
            if (cnf_holds(&search->cnf, search->letters[name].takes[to][from]) &&
                (to < PORTS || from != NONE))
                putchar(names[from]);
    putchar('\n');
}

int main(int argc, char **argv)
{
    static struct search search;
    if (argc < 2 || strcmp(argv[1], "--help") == 0) {
        fputs(usage, argc < 2 ? stderr : stdout);
        return argc < 2 ? 2 : 0;
    }
    cnf_open(&search.cnf);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--walls") == 0)
            search.walls = true;
        else if (strcmp(argv[i], "--symmetric") == 0)
            search.symmetric = true;
        else if (argv[i][0] && argv[i][1] == '=')
            define_letter(&search, (unsigned char)argv[i][0], argv[i] + 2);
        else
            encode_board(&search, argv[i]);
    }
    bool found = cnf_solve(&search.cnf);
    for (int name = 0; found && name <= UCHAR_MAX; name++)
        if (search.letters[name].defined)
            print_letter(&search, name);
    cnf_close(&search.cnf);
    return found ? 0 : 1;
}
