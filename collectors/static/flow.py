"""A function's basic blocks and how its loops nest."""

from dataclasses import dataclass, field
from functools import cached_property

import iced_x86 as iced
import networkx as nx

from asc_data.collectors.decode import flow_of
from asc_data.collectors.instruction import Flow
from asc_data.collectors.static.image import Function

_BLOCK_ENDS = (Flow.BRANCH, Flow.JUMP, Flow.INDIRECT_JUMP, Flow.RETURN)
_PADDING = (iced.Mnemonic.NOP, iced.Mnemonic.INT3)
_MAX_DEPTH = 32
_USUAL_TRIPS = 16


@dataclass(eq=False)
class Region:
    """A loop, or the whole function. Blocks are named by their first address."""

    flow: "FunctionFlow" = field(repr=False)
    header: int
    blocks: frozenset[int]
    parent: "Region | None"
    depth: int

    def part_of(self, block: int) -> int:
        """The block itself or, if it lies in an inner loop, the header of the outermost such."""
        inner = [loop for loop in self.flow.loops_around(block) if loop.depth > self.depth]
        return inner[-1].header if inner else block

    @cached_property
    def pass_shares(self) -> dict[int, float]:
        """The share of passes that reach each block, if every branch goes both ways evenly."""
        part = {block: self.part_of(block) for block in self.blocks}
        parts = nx.DiGraph()
        parts.add_nodes_from(sorted(set(part.values())))
        for source, target in sorted(self.flow.graph.edges(self.blocks)):
            if target in part and part[source] != part[target]:
                parts.add_edge(part[source], part[target])
        start = part[self.header]
        shares = dict.fromkeys(parts, 0.0) | {start: 1.0}
        for source in reversed(list(nx.dfs_postorder_nodes(parts, start))):
            for target in parts[source]:
                if target != start:
                    shares[target] += shares[source] / len(parts[source])
        return {block: min(shares[part[block]], 1.0) for block in self.blocks}

    @cached_property
    def bound(self) -> int | None:
        """The largest constant compared in a block that can leave the loop."""
        constants = [
            abs((instruction.immediate(1) + 2**31) % 2**32 - 2**31)
            for block in self.exits
            for instruction in self.flow.blocks[block][-3:]
            if instruction.mnemonic == iced.Mnemonic.CMP
            and instruction.op1_kind not in (iced.OpKind.REGISTER, iced.OpKind.MEMORY)
        ]
        return max(constants, default=None)

    @cached_property
    def exits(self) -> list[int]:
        return [b for b in self.blocks if any(to not in self.blocks for to in self.flow.graph[b])]

    def runs_per_pass(self, block: int) -> float:
        """A guess at how often a block runs in one pass, from inner loops' bounds."""
        runs = self.pass_shares[block]
        for loop in self.flow.loops_around(block):
            if loop.depth > self.depth:
                trips = loop.bound if loop.bound and 2 < loop.bound < 1024 else _USUAL_TRIPS
                runs *= trips * loop.pass_shares[block]
        return runs


class FunctionFlow:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.blocks = _split_into_blocks(list(function.instructions()))
        self.block_of = {i.ip: start for start, block in self.blocks.items() for i in block}
        self.graph = _connect(self.blocks, function.start)
        self.whole = Region(self, function.start, frozenset(self.blocks), None, 0)
        self.loops: list[Region] = []
        self.innermost = dict.fromkeys(self.blocks, self.whole)
        self._find_loops(self.whole, self.whole.blocks)

    def loops_around(self, block: int) -> list[Region]:
        """Innermost first."""
        loops, region = [], self.innermost[block]
        while region.parent:
            loops.append(region)
            region = region.parent
        return loops

    def _find_loops(self, parent: Region, blocks: frozenset[int]) -> None:
        """A loop is a strongly connected part; its inner loops remain without its header.

        Unlike natural loops, this copes with the irreducible ones that optimisers leave.
        """
        inside = nx.DiGraph([edge for edge in self.graph.edges(blocks) if edge[1] in blocks])
        for part in nx.strongly_connected_components(inside):
            first = min(part)
            if len(part) == 1 and not inside.has_edge(first, first):
                continue
            entries = (b for b in part if any(p not in part for p in self.graph.pred[b]))
            header = first if first == self.whole.header else min(entries, default=first)
            loop = Region(self, header, frozenset(part), parent, parent.depth + 1)
            self.loops.append(loop)
            self.innermost.update(dict.fromkeys(part, loop))
            if loop.depth < _MAX_DEPTH:
                self._find_loops(loop, loop.blocks - {header})


def _split_into_blocks(instructions: list[iced.Instruction]) -> dict[int, list[iced.Instruction]]:
    leaders = {instructions[0].ip}
    for instruction in instructions:
        if flow_of(instruction) in _BLOCK_ENDS:
            leaders |= {instruction.next_ip, instruction.near_branch_target}
    blocks: dict[int, list[iced.Instruction]] = {}
    for instruction in instructions:
        if instruction.ip in leaders:
            block = blocks[instruction.ip] = []
        block.append(instruction)
    return blocks


def _connect(blocks: dict[int, list[iced.Instruction]], entry: int) -> nx.DiGraph:
    graph = nx.DiGraph()
    graph.add_nodes_from(blocks)
    padding = {s for s, block in blocks.items() if all(i.mnemonic in _PADDING for i in block)}
    switches = []
    for start, block in blocks.items():
        last, flow = block[-1], flow_of(block[-1])
        if start in padding and start != entry and not graph.pred[start]:
            continue
        if flow in (Flow.BRANCH, Flow.JUMP) and last.near_branch_target in blocks:
            graph.add_edge(start, last.near_branch_target)
        if flow == Flow.INDIRECT_JUMP:
            switches.append(start)
        elif flow not in (Flow.JUMP, Flow.RETURN) and last.next_ip in blocks:
            graph.add_edge(start, last.next_ip)
    # Jump tables aren't read: a block that nothing else reaches is taken for a switch's case.
    if switches:
        for case in [b for b in blocks if not graph.pred[b] and b != entry and b not in padding]:
            graph.add_edge(max((s for s in switches if s < case), default=switches[0]), case)
    return graph
