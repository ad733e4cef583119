"""TensorFlow's library in a process of its own, since some invalid input crashes or hangs it."""

import os
import resource
import signal
import subprocess
import sys
from multiprocessing.connection import Connection, Pipe

from c_programs import tensorflow_library
from eager_client import Client, load

CALL_SECONDS = 30


class IsolatedTensorFlow:
    def __init__(self):
        tensorflow_library()
        self.connection, theirs = Pipe()
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, __file__, str(theirs.fileno())]
        with theirs:
            self.process = subprocess.Popen(
                command, pass_fds=[theirs.fileno()], env=environment, stderr=subprocess.DEVNULL
            )

    def outcome(self, call):
        """As a Client's, or None after a crash."""
        self.connection.send(call)
        return self.connection.recv()

    def close(self):
        self.connection.close()
        self.process.wait()


def serve(lib, connection):
    client = Client(lib)
    while True:
        try:
            call = connection.recv()
        except EOFError:
            os._exit(0)
        signal.alarm(CALL_SECONDS)
        outcome = client.outcome(call)
        signal.alarm(0)
        connection.send(outcome)


def main():
    """The library is loaded once, and each crash costs only a fork."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    lib, connection = load(tensorflow_library()), Connection(int(sys.argv[1]))
    while os.fork():
        if not os.WIFSIGNALED(os.wait()[1]):
            os._exit(0)
        connection.send(None)
    serve(lib, connection)


if __name__ == "__main__":
    main()
