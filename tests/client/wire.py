"""Loopback servers that misbehave on cue, for faults that a real API server will not produce."""

import asyncio
import contextlib
import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import NameOID
from multidict import CIMultiDict

STREAM_HEAD = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"


@dataclass
class Request:
    method: str
    target: str
    headers: CIMultiDict
    body: bytes
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter


class Server:
    """Gives each request the next answer of its script, and the last one from then on.

    An answer is bytes to send, or a coroutine function that takes the request.
    """

    def __init__(self, *script, tls=None):
        self.script = list(script)
        self.requests = []
        self._tls = tls
        self._connections = {}

    async def __aenter__(self):
        self._listener = await asyncio.start_server(
            self._serve, "127.0.0.1", 0, ssl=self._tls, backlog=1024
        )
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"{'https' if self._tls else 'http'}://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *exception):
        self._listener.close()
        for task, writer in self._connections.items():
            writer.transport.abort()
            task.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _serve(self, reader, writer):
        self._connections[asyncio.current_task()] = writer
        with contextlib.suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            while not writer.is_closing():
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = CIMultiDict([line.split(": ", 1) for line in lines])
                body = await reader.readexactly(int(headers.get("Content-Length", 0)))
                request = Request(*first.split()[:2], headers, body, reader, writer)
                self.requests.append(request)
                answer = self.script.pop(0) if len(self.script) > 1 else self.script[0]
                if callable(answer):
                    await answer(request)
                else:
                    writer.write(answer)
        writer.close()


def reply(code=200, body=b"ok", *headers):
    lines = [f"HTTP/1.1 {code} Whatever", f"Content-Length: {len(body)}", *headers]
    return "\r\n".join([*lines, "", ""]).encode() + body


def status(code, *headers):
    return reply(code, json.dumps({"kind": "Status", "message": "no"}).encode(), *headers)


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


async def hang_up(request):
    request.writer.close()


async def stay_silent(request):
    await request.reader.read()


def tunnel_to(port):
    """A proxy's answer to CONNECT. It leads to this loopback port, whatever host was named."""

    async def copy(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)

    async def tunnel(request):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        request.writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(copy(request.reader, writer), copy(reader, request.writer))

    return tunnel


def certificate(name, *extensions, issuer=None):
    """A certificate and its key as PEM, with only the given extensions. `issuer` is such a pair."""
    key = signer = ec.generate_private_key(ec.SECP256R1())
    subject = signer_name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
    if issuer:
        signer_name = x509.load_pem_x509_certificate(issuer[0]).subject
        signer = serialization.load_pem_private_key(issuer[1], None)
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer_name=signer_name,
        subject_name=subject,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now - timedelta(hours=1),
        not_valid_after=now + timedelta(hours=1),
    )
    for extension in extensions:
        builder = builder.add_extension(extension, critical=False)
    pem = serialization.Encoding.PEM
    return (
        builder.sign(signer, hashes.SHA256()).public_bytes(pem),
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
    )
