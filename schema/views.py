"""Views in the ASC thesis's own shape: its 304 features and the loss, a row a round."""

from asc_data.schema.instructions import ASSEMBLY, INSTRUCTION_READS
from asc_data.schema.programs import BUILD_FEATURES

_ROUND_FEATURES = (
    "overall_round",
    "input_number",
    "run_number",
    "rounds_allowed",
    "round",
    "hamming",
)
_IP_FEATURES = tuple(column.name for column in (*BUILD_FEATURES, *ASSEMBLY, *INSTRUCTION_READS))

THESIS_FEATURES = ("program_number", "ip", *_ROUND_FEATURES, *_IP_FEATURES)

# Each view's query, in an order in which they can be created.
VIEWS = {
    "thesis_full": f"""
        select program, build, series, split, program_number, ip,
            {", ".join(f"rounds.{name}" for name in _ROUND_FEATURES)},
            {", ".join(f"ip_features.{name}" for name in _IP_FEATURES)}, loss
        from rounds
        join ip_features using (program, build, ip)
        join (
            select program, row_number() over (order by origin, program) as program_number
            from programs
        ) using (program)
        where series <= 2 and loss > 0
    """,
    "thesis_reduced": """
        select thesis_full.* from thesis_full semi join (
            select program, build, ip, series, overall_round from rounds
            where series <= 2 and loss > 0 and loss < 100
            qualify row_number() over (
                partition by program, build, ip order by series, overall_round
            ) <= 10
        ) using (program, build, ip, series, overall_round)
    """,
}
