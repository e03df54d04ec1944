import re
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from sympy import Segment

from quizapp.question.blocks import Edge, Graph, Node, Table, edge_target
from quizapp.render.layout import place_on_grid
from quizapp.render.terminal import draw, plain_text
from tests.render.samples import graph_of, lattice, marks, text_at

UP, RIGHT, DOWN, LEFT = (0, -1), (1, 0), (0, 1), (-1, 0)
CORNERS = {"╭": {RIGHT, DOWN}, "╮": {LEFT, DOWN}, "╰": {UP, RIGHT}, "╯": {UP, LEFT}}
ARROWS = {"▲": UP, "▶": RIGHT, "▼": DOWN, "◀": LEFT}


def follow(drawing, names, x, y, step):
    """Trace a line as a reader would: the node that it reaches, and whether it ends in an arrowhead."""
    lines = [line.plain.ljust(200) for line in drawing.lines]
    arrow = False
    while True:
        x, y = x + step[0], y + step[1]
        for name in names:
            place = drawing.places[name]
            if y == place.y and place.x <= x < place.x + place.width:
                return name, arrow
        character = lines[y][x] if 0 <= y < len(lines) and x >= 0 else " "
        back = (-step[0], -step[1])
        arrow = ARROWS.get(character) == step
        if back in CORNERS.get(character, ()):
            (step,) = CORNERS[character] - {back}
        elif character not in ("│" if step[1] else "─0123456789") and ARROWS.get(character) not in (
            step,
            back,
        ):
            return None


@st.composite
def graphs(draw):
    spots = draw(st.lists(st.sampled_from([*product(range(4), range(3))]), min_size=2, unique=True))
    nodes = tuple(Node("ABCDEFGHIJKL"[n] * (n % 3 + 1), f"h={n}", at) for n, at in enumerate(spots))
    directed = draw(st.booleans())
    pairs = [
        (a.name, b.name)
        for a, b in (product(nodes, nodes) if directed else combinations(nodes, 2))
        if abs(a.at[0] - b.at[0]) < 2 or a.at[1] == b.at[1]
    ]
    chosen = draw(st.lists(st.sampled_from(pairs), unique=True, max_size=7)) if pairs else []
    if draw(st.booleans()):
        nodes = tuple(replace(node, at=None) for node in nodes)
    return Graph(nodes, tuple(Edge(*pair, str(7 + n**3)) for n, pair in enumerate(chosen)), directed)


def check_readable(graph):
    drawing = draw([graph], 76)
    names = [node.name for node in graph.nodes]
    listed = "Node" in drawing.lines[0].plain
    for node in graph.nodes:
        assert node.name in text_at(drawing, node.name)
        assert listed or text_at(drawing, node.name).strip("()").split() == f"{node.name} {node.note}".split()
    for edge in graph.edges:
        target = edge_target(edge.start, edge.end)
        x, y, width = place = drawing.places[target]
        assert graph.directed or drawing.places[edge_target(edge.end, edge.start)] == place
        if listed:
            assert drawing.lines[y].plain[x:].split()[:3:2] == [edge.start, edge.end]
            assert drawing.lines[y].plain[x:].split()[3] == edge.label
            continue
        assert text_at(drawing, target) == edge.label
        ends = [follow(drawing, names, x + (width - 1) // 2, y, step) for step in (UP, RIGHT, DOWN, LEFT)]
        assert sorted(filter(None, ends)) == sorted([(edge.start, False), (edge.end, graph.directed)])
    return not listed


@settings(max_examples=150)
@given(graphs())
def test_every_label_is_on_a_line_between_its_own_nodes(graph):
    check_readable(graph)


@pytest.mark.parametrize("directed", [False, True])
def test_full_grids_are_drawn_within_their_budgets(directed):
    assert check_readable(lattice(4, directed=directed))
    assert check_readable(lattice(5, directed=directed))
    frontier = Table(("Node", "g", "f"), (("A", "10", "12"),))
    assert len(draw([lattice(4, directed=directed), frontier], 76).lines) == 9


def test_a_node_is_centred_whatever_the_length_of_its_note():
    notes = {"A": "h=9", "B": "h=12", "C": "h=100", "DD": "h=9"}
    nodes = tuple(Node(name, note, (x, 0)) for x, (name, note) in enumerate(notes.items()))
    drawing = draw([Graph(nodes, (Edge("A", "B", "1"),))], 76)
    assert [text_at(drawing, name) for name in notes] == ["( A h=9 )", "(B  h=12)", "(C h=100)", "(DD  h=9)"]


def test_a_markov_chain_has_loops_and_a_way_back():
    assert plain_text([graph_of("Sun Sun 0.7, Sun Wet 0.3, Wet Sun 0.4, Wet Wet 0.6")]).split("\n") == [
        "╭─0.7─╮       ╭─0.6─╮",
        "│     ▼       │     ▼",
        "( Sun )──0.3─▶( Wet )",
        "      ▲       │",
        "      ╰──0.4──╯",
    ]


@pytest.mark.parametrize(("label", "heading"), [("2.5", "Edge Cost"), ("A<D", "Edge")])
def test_a_listed_graph_calls_only_numbers_costs(label, heading):
    nodes = tuple(Node(name, "h=1", at) for name, at in zip("ABCD", product((0, 1), (0, 1)), strict=True))
    text = plain_text([Graph(nodes, (Edge("A", "D", label), Edge("B", "C", label)))])
    assert re.findall("[A-Z][a-z]+", text) == ["Node", "Values", *heading.split()]


def test_crossing_diagonals_are_listed_with_their_marks():
    nodes = tuple(Node(name, at=at) for name, at in zip("ABCD", product((0, 1), (0, 1)), strict=True))
    graph = Graph(nodes, (Edge("A", "D", "1"), Edge("B", "C", "2")))
    assert not check_readable(graph)
    text = plain_text([graph], overlay=marks(("D→A", "chosen"), ("B", "done", "f=3")))
    assert all(part in text for part in ("┃A — D┃", "[B]", "f=3"))


@pytest.mark.parametrize(
    "edges",
    [
        "B A, E A, A J, A M",
        "A B, A C, B D, C D",
        "A B, B C, C D, D E, E F, F G, G H, H I",
        "S A, S B, A C, B C, B D, C G, D G, A B",
        "A B, C D",
    ],
)
def test_acyclic_graphs_are_placed_flowing_onward_without_crossings(edges):
    graph = place_on_grid(graph_of(edges))
    at = {node.name: node.at for node in graph.nodes}
    assert all(at[e.end][0] > at[e.start][0] or at[e.end][1] > at[e.start][1] for e in graph.edges)
    for one, other in combinations(graph.edges, 2):
        if not {one.start, one.end} & {other.start, other.end}:
            assert not Segment(at[one.start], at[one.end]).intersection(
                Segment(at[other.start], at[other.end])
            )
    assert "Node" not in plain_text([graph_of(edges)])


def test_the_map_of_australia_is_drawn():
    borders = "WA NT 1, WA SA 2, NT SA 3, NT Q 4, SA Q 5, SA NSW 6, SA V 7, Q NSW 8, NSW V 9"
    graph = graph_of(borders, directed=False)
    assert check_readable(replace(graph, nodes=(*graph.nodes, Node("T"))))


def test_a_graph_with_no_planar_layout_is_left_unplaced():
    graph = graph_of(", ".join(f"{a} {b}" for a, b in combinations("ABCDE", 2)), directed=False)
    assert place_on_grid(graph) == graph
