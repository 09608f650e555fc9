//! Tiller's project folders, recovery journal and TiXL import.
