"""The rows of java.util, its concurrent kin, and streams."""
