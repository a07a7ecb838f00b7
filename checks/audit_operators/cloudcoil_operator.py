"""The same operator as cloudcoil's documentation teaches: `ensure`, `owns`, `ReconcileStatus`."""

from cloudcoil.application import Application, RBACRule
from cloudcoil.controller import Context, ReconcileStatus
from cloudcoil.crd import custom_resource
from cloudcoil.models.kubernetes.core.v1 import ConfigMap
from cloudcoil.pydantic import BaseModel
from cloudcoil.resources import Resource


class NoteSpec(BaseModel):
    size: int


class NoteStatus(ReconcileStatus):
    size: int | None = None


@custom_resource(api_version="peers.example.com/v1", plural="coilnotes")
class CoilNote(Resource):
    spec: NoteSpec
    status: NoteStatus | None = None


config_maps = RBACRule(ConfigMap, verbs=("get",), plural="configmaps", scope="Namespaced")
app = Application("coilnotes", rules=(config_maps,))
notes = app.controller(CoilNote, owns=(ConfigMap,), all_namespaces=True)


@notes.reconcile()
async def reconcile(note: CoilNote, ctx: Context[CoilNote]) -> None:
    await ctx.ensure(ConfigMap(data={"size": str(note.spec.size)}))
    ctx.set_status(size=note.spec.size)


if __name__ == "__main__":
    app.main()
