"""A host's credentials: a self-signed certificate, its private key, and the invite's secret."""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple, Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from mmv_arcade.net.invite import fingerprint_of, new_secret

PEM = serialization.Encoding.PEM


class Keys(NamedTuple):
    certificate: str  # both in PEM
    private_key: str
    secret: str

    @classmethod
    def generate(cls) -> Self:
        key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Makers Valley")])
        # Guests check only the fingerprint, so the name and the dates do not matter.
        certificate = x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now, now + timedelta(days=365)
        ).sign(key, hashes.SHA256())
        private = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        return cls(certificate.public_bytes(PEM).decode(), private.decode(), new_secret())

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(ssl.PEM_cert_to_DER_cert(self.certificate))

    def tls(self) -> ssl.SSLContext:
        """The server's TLS context. Raises OSError."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
        # ssl loads keys only from a file. No other account can read this folder.
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "host.pem")
            path.write_text(self.certificate + self.private_key, encoding="ascii")
            context.load_cert_chain(path)
        return context
