from .errors import InputError as InputError
from .errors import ParameterError as ParameterError
from .experiments.fitting import fit as fit
from .experiments.reproduction import reproduce as reproduce
from .experiments.sweeping import sweep as sweep
from .exports.saving import export as export
from .files.reading import read_network as read_network
from .graph.generators import barabasi_albert as barabasi_albert
from .graph.generators import random_network as random_network
from .graph.network import Network as Network
from .measures.distances import community_distances as community_distances
from .measures.greedy import communities as communities
from .measures.null_model import null_level as null_level
from .measures.null_model import null_sample as null_sample
from .measures.partitions import modularity as modularity
from .measures.partitions import mutual_information as mutual_information
from .measures.partitions import polarisation as polarisation
from .measures.structure import degree_distribution as degree_distribution
from .measures.summary import measure as measure
from .measures.tracking import overlap as overlap
from .models.seceder import Seceder as Seceder
from .models.splitting import Splitting as Splitting
from .models.splitting import split as split
from .models.traits import Traits as Traits
from .runs.recipe import Recipe as Recipe
from .runs.run import Run as Run

__version__: str
