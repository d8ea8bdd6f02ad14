"""The example pack that `glossator demo` copies."""
