"""WebSockets, streamed replies and an upstream proxy, through the live proxy and against servers on loopback."""

import base64
import http.client
import socket
import ssl
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from types import SimpleNamespace

import pytest
import trustme
from support.cli import until
from support.offline.sitecustomize import resolver
from support.origins import Origins
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect
from websockets.sync.server import serve

from deskwork.errors import BadInput
from deskwork.tasks.site import Request, Response
from deskwork.web import addresses, live
from deskwork.web.archive import Recorder, Replay
from deskwork.web.live import Internet
from deskwork.web.proxy import Proxy
from deskwork.web.streams import SocketWire, splice
from deskwork.web.tls import authority_pem

HOSTS = ["pad.test", "other.test"]


class Web:
    """`pad.test` is allowed, and `other.test`, on the same servers, is not."""

    def __init__(self, folder):
        self.warc, self.visits = folder / "web.warc.gz", []
        self.internet = Internet(["pad.test"], Recorder(self.warc))
        self.proxy = Proxy([], lambda _, response: self.visits.append(response.body), pytest.fail, self.internet)

    def tunnel(self, host, port):
        near, far = socket.socketpair()
        near.settimeout(20)
        threading.Thread(target=lambda: (self.proxy.serve(SocketWire(far)), SocketWire(far).cut()), daemon=True).start()
        near.sendall(f"CONNECT {host}:{port} HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        assert near.recv(1000).startswith(b"HTTP/1.1 200")
        return near

    def websocket(self, scheme, host="pad.test"):
        trust = ssl.create_default_context(cadata=authority_pem()) if scheme == "wss" else None
        return connect(f"{scheme}://{host}/", sock=self.tunnel(host, 443 if trust else 80), ssl=trust)

    def get(self, host="pad.test"):
        client = http.client.HTTPConnection(host)
        client.sock = self.tunnel(host, 80)
        client.request("GET", "/")
        return client.getresponse()


@pytest.fixture
def echo(tmp_path, monkeypatch):
    """WebSocket servers that greet, and then repeat what they hear. Gives the connections that they have had."""
    authority, context, heard = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert(*HOSTS).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    def talk(peer):
        heard.append(peer)
        with suppress(ConnectionClosed):
            peer.send("hello")
            for message in peer:
                peer.send(message)

    with serve(talk, "127.0.0.1", 0) as plain, serve(talk, "127.0.0.1", 0, ssl=context) as secure:
        for server in (plain, secure):
            threading.Thread(target=server.serve_forever, daemon=True).start()
        ports = {"80": plain.socket.getsockname()[1], "443": secure.socket.getsockname()[1]}
        monkeypatch.setattr(socket, "getaddrinfo", resolver(HOSTS, ports))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        monkeypatch.setenv("no_proxy", "*")
        yield SimpleNamespace(heard=heard, ports=ports)


@pytest.fixture
def upstream(monkeypatch):
    """Starts a proxy that wants a password, in front of these ports. Gives the tunnels that it is asked for."""
    asked, ports = [], {}

    class Tunnel(StreamRequestHandler):
        def handle(self):
            target = self.rfile.readline().split()[1].decode()
            asked.append(target)
            if (
                http.client.parse_headers(self.rfile)["proxy-authorization"][6:]
                != base64.b64encode(b"me:p@ss").decode()
            ):
                return self.wfile.write(b"HTTP/1.1 407 Who\r\n\r\n")
            with socket.create_connection(("127.0.0.1", int(target.rpartition(":")[2]))) as onward:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
                return splice(SocketWire(self.connection), site := SocketWire(onward), site.cut, bool)

    def start(known, password="p%40ss"):
        ports.update(known, proxy=server.server_address[1])
        monkeypatch.setattr(socket, "getaddrinfo", resolver(HOSTS, ports))
        monkeypatch.setenv("no_proxy", "exempt.test")
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://me:{password}@127.0.0.1:{ports['proxy']}")
        return asked

    with ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield start
        server.shutdown()


@pytest.mark.parametrize("scheme", ["ws", "wss"])
@pytest.mark.parametrize("proxied", [False, True])
def test_a_websocket_goes_both_ways_to_allowed_hosts_until_the_attempt_ends(echo, upstream, tmp_path, scheme, proxied):
    asked = upstream(echo.ports) if proxied else []
    web = Web(tmp_path)
    with pytest.raises(InvalidStatus, match="403"), web.websocket(scheme, "other.test"):
        pass
    assert (echo.heard, asked) == ([], [])
    with web.websocket(scheme) as peer:
        assert peer.recv(20) == "hello"
        for message in ("é", bytes(range(256)) * 2000):
            peer.send(message)
            assert peer.recv(20) == message
        web.internet.close()
        with pytest.raises(ConnectionClosed):
            peer.recv(20)
    assert asked == [f"pad.test:{443 if scheme == 'wss' else 80}"] * proxied


def test_a_websocket_needs_a_trusted_site_and_counts_as_data(echo, tmp_path, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    web = Web(tmp_path)
    with pytest.raises(InvalidStatus, match="502"), web.websocket("wss"):
        pass
    with web.websocket("ws") as peer:
        assert peer.recv(20) == "hello"
        monkeypatch.setattr(live, "MAX_ATTEMPT_BYTES", 1)
        peer.send("more")
        with pytest.raises(ConnectionClosed):
            peer.recv(20)


@pytest.mark.parametrize("kind", ["text/event-stream", "application/json"])
@pytest.mark.parametrize("ends", [True, False])
def test_a_stream_arrives_piece_by_piece_and_is_recorded(tmp_path, monkeypatch, kind, ends):
    go_on = threading.Event()

    def respond(request):
        yield f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nTransfer-Encoding: chunked\r\n\r\n3\r\none\r\n".encode()
        go_on.wait(60)
        yield b"3\r\ntwo\r\n0\r\n\r\n"

    with Origins(tmp_path, HOSTS, respond) as origins:
        origins.patch(monkeypatch)
        reply = (web := Web(tmp_path)).get()
        assert reply.read(3) == b"one"
        if ends:
            go_on.set()
            assert (reply.read(), web.visits) == (b"two", [b"onetwo"])
        else:
            web.internet.close()
            with pytest.raises(http.client.IncompleteRead):
                reply.read()
            assert until(lambda: web.visits) == [b"one"]
            go_on.set()
    assert Replay([web.warc]).respond(Request("http://pad.test/")).body == b"one" + b"two" * ends


@pytest.mark.parametrize(("scheme", "port"), [("http", "80"), ("https", "443")])
def test_an_upstream_proxy_is_given_only_addresses_that_were_judged(tmp_path, monkeypatch, upstream, scheme, port):
    def fetch(host):
        return Web(tmp_path).internet.respond(Request(f"{scheme}://{host}/"))

    with Origins(tmp_path, HOSTS, lambda request: Response(request.url)) as origins:
        asked = upstream(origins.patch(monkeypatch).ports)
        assert (fetch("other.test").status, fetch("unknown.test").status, asked) == (403, 502, [])
        monkeypatch.setattr(addresses, "_kind", lambda address: "")  # Loopback stands in for a public address.
        assert fetch("other.test").body == f"{scheme}://other.test/".encode()
        assert asked == [f"127.0.0.1:{origins.ports[port]}"]
        upstream(origins.ports, "wrong")
        assert b"the upstream proxy wants another user and password" in fetch("pad.test").body
        monkeypatch.setenv("no_proxy", "pad.test")
        assert (fetch("pad.test").status, len(asked)) == (200, 2)


def test_a_proxy_of_another_kind_is_refused_without_its_password(tmp_path, monkeypatch):
    monkeypatch.setenv("https_proxy", "socks5://me:hunter2@proxy.test:1080")
    with pytest.raises(BadInput, match=r"^for --web live, HTTPS_PROXY has to be http://\[USER:PASSWORD@\]HOST:PORT$"):
        Web(tmp_path)
