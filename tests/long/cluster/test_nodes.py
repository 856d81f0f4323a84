"""The loss of the nodes that the slow tier leaves standing."""

import pytest

from tests.slow.cluster import test_nodes, test_seeds


@pytest.mark.parametrize("number", [1, 2])
def test_a_node_that_is_down_stops_only_its_own_tables(cluster, client, number):
    test_nodes.test_a_node_that_is_down_stops_only_its_own_tables(cluster, client, number)


def test_a_process_starts_while_one_of_the_nodes_in_its_url_is_down(cluster, tmp_path):
    test_seeds.test_a_process_starts_while_one_of_the_nodes_in_its_url_is_down(cluster, tmp_path, 2)
