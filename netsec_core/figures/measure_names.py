"""What the columns of a sweep or a fit are called in charts and sentences."""

from typing import NamedTuple

from ..models.catalogue import model_named

__all__ = ["Name", "name_of", "parameter_name", "value_text"]


class Name(NamedTuple):
    label: str
    explanation: str

    @property
    def in_sentence(self) -> str:
        return self.label[0].lower() + self.label[1:]


_NAMES = {
    "modularity": Name(
        "Modularity Q", "How much more the links stay inside groups than chance would have it."
    ),
    "transitivity": Name("Transitivity C", "How often two neighbours of a node are linked to each other."),
    "assortativity": Name("Assortativity r", "Whether well-linked nodes are linked to one another."),
    "groups": Name("Groups", "How many groups there are, counting lone nodes."),
    "groups_of_two_or_more": Name("Groups of two or more", "How many communities have at least two nodes."),
    "largest_component_share": Name(
        "Largest component’s share", "The share of the nodes that hang together."
    ),
    "isolated_nodes": Name("Isolated nodes", "How many nodes have no link."),
    "degree_variance": Name("Variance of degrees", "How unevenly the links are shared among the nodes."),
    "l_intra": Name("Distance within groups", "The mean distance between nodes of one community."),
    "l_inter": Name("Distance between groups", "The mean distance between nodes of different communities."),
    "l_difference": Name(
        "Distance between, less within", "How much farther apart strangers are than fellows."
    ),
    "overlap": Name("Overlap y", "How many nodes stayed in their group since the sample before."),
    "overlap_share": Name(
        "Overlap y/N", "The share of nodes that stayed in their group since the sample before."
    ),
    "overlap_steps": Name(
        "Steps between samples", "How far apart the two samples are that the overlap compares."
    ),
    "steady_modularity": Name("Steady groups’ modularity", "Q of the steady groups, which flicker less."),
    "steady_groups": Name("Steady groups", "How many steady groups there are."),
    "steady_overlap": Name("Steady groups’ overlap", "How many nodes stayed in their steady group."),
    "steady_overlap_share": Name(
        "Steady groups’ overlap / N", "The share that stayed in their steady group."
    ),
    "births": Name("Communities born", "How many communities the run has seen, the first ones included."),
    "group_age": Name(
        "Age of communities", "For how many steps the last communities have lived, on average."
    ),
    "hub_fragment": Name("Hub’s fragment", "How many nodes stay with the best-linked node of the start."),
    "largest_fragment": Name("Largest fragment", "How many nodes the largest fragment has."),
    "rounds": Name("Rounds", "In how many rounds something split."),
    "cuts": Name("Links cut", "How many links the leaders cut."),
    "fragments": Name("Fragments", "Into how many pieces the network fell."),
    "weibull_a_small": Name(
        "Weibull scale a, small sizes", "The scale of the law fitted to small fragments."
    ),
    "weibull_b_small": Name(
        "Weibull shape b, small sizes", "The shape of the law fitted to small fragments."
    ),
    "weibull_a_large": Name(
        "Weibull scale a, large sizes", "The scale of the law fitted to large fragments."
    ),
    "weibull_b_large": Name(
        "Weibull shape b, large sizes", "The shape of the law fitted to large fragments."
    ),
    "spread": Name("Spread of traits", "From the lowest trait to the highest."),
    "mean_trait": Name("Mean trait", "Where the population has drifted to."),
    "mean_degree": Name("Mean degree", "How many links a node has on average; an alternative to Links."),
    "steps": Name("Steps", "How long each run is; 10N means ten steps for each node."),
}


def name_of(column: str) -> Name:
    if column.startswith("hub_theta_"):
        attribute = column.removeprefix("hub_theta_")
        return Name(
            f"Hub’s polarisation Θ ({attribute})", "π times the first value’s share of the hub’s fragment."
        )
    return _NAMES.get(column, Name(column, ""))


def parameter_name(model: str, parameter: str) -> Name:
    """Of one of the model's own, or of `steps` or `mean_degree`."""
    about = model_named(model).Parameters.about().get(parameter)
    return (
        name_of(parameter)
        if about is None
        else Name(f"{about.label} {about.symbol}".strip(), about.explanation)
    )


def value_text(value: object) -> str:
    """As it would be typed."""
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")
