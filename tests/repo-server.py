"""A static web server on loopback: repo-server.py FOLDER

Prints its port, then the status and path of each request. Like some object stores, it reads a "+"
in a path as a space. If there is a program ./before-request, it runs first, and is given the path.
"""
import functools
import http.server
import os
import subprocess
import sys


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def log_request(self, code="-", size="-"):
        print(int(code), self.path, flush=True)

    def do_GET(self):
        if os.path.exists("before-request"):
            subprocess.run(["./before-request", self.path], stdout=sys.stderr, check=False)
        self.path = self.path.replace("+", " ").replace("%2b", " ").replace("%2B", " ")
        super().do_GET()


server = http.server.ThreadingHTTPServer(
    ("127.0.0.1", 0), functools.partial(Handler, directory=sys.argv[1]))
print(server.server_port, flush=True)
server.serve_forever()
