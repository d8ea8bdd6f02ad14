"""The papers' analyses. Each makes tables from results or from packs."""
