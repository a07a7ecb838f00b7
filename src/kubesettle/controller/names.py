"""The names that a controller stores on objects. Every later release must still read them."""

PAUSED_ANNOTATION = "kubesettle.dev/paused"

# On a child.
CONTROLLER_LABEL = "kubesettle.dev/controller"
OWNER_ANNOTATION = "kubesettle.dev/owner"  # Kind.group/namespace/name
DIGEST_ANNOTATION = "kubesettle.dev/applied"
RETAIN_ANNOTATION = "kubesettle.dev/retain"


def field_manager(controller: str) -> str:
    return f"kubesettle/{controller}"


def finalizer(controller: str) -> str:
    return f"kubesettle.dev/{controller}"


def inventory_annotation(controller: str) -> str:
    return f"inventory.kubesettle.dev/{controller}"
