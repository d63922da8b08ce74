//! A real kube-apiserver and its etcd, on loopback, for as long as a test holds them.

use crate::harness::{Output, tool};
use std::fs::{self, File};
use std::net::TcpListener;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub(crate) struct ApiServer {
    url: String,
    token: String,
    /// Dropped in order: the processes end before their directory is removed.
    processes: [Process; 2],
    directory: TempDir,
}

struct Process(Child);

impl Process {
    fn start(name: &str, arguments: &str, directory: &Path) -> Self {
        let log = File::create(directory.join(format!("{name}.log"))).unwrap();
        let mut command = tool(name);
        command.args(arguments.split_whitespace()).current_dir(directory).stdout(log.try_clone().unwrap()).stderr(log);
        Self(command.spawn().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl ApiServer {
    pub(crate) fn start() -> Self {
        let (directory, token) = (TempDir::new().unwrap(), format!("{:032x}", fastrand::u128(..)));
        fs::write(directory.path().join("tokens.csv"), format!("{token},admin,1,system:masters\n")).unwrap();
        Output::of(tool("openssl").args(["genrsa", "-out", "sa.key", "2048"]).current_dir(&directory)).succeeds();

        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [client, peer, secure] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let etcd = format!(
            "--data-dir etcd --listen-client-urls http://127.0.0.1:{client} --advertise-client-urls http://127.0.0.1:{client}
             --listen-peer-urls http://127.0.0.1:{peer} --initial-advertise-peer-urls http://127.0.0.1:{peer}
             --initial-cluster default=http://127.0.0.1:{peer}"
        );
        let api = format!(
            "--etcd-servers=http://127.0.0.1:{client} --bind-address=127.0.0.1 --advertise-address=127.0.0.1
             --secure-port={secure} --endpoint-reconciler-type=none --cert-dir=certs --token-auth-file=tokens.csv
             --service-account-key-file=sa.key --service-account-signing-key-file=sa.key
             --service-account-issuer=https://127.0.0.1:{secure} --service-cluster-ip-range=10.0.0.0/24"
        );
        let processes = [("etcd", etcd), ("kube-apiserver", api)]
            .map(|(name, arguments)| Process::start(name, &arguments, directory.path()));
        let mut server = Self { url: format!("https://127.0.0.1:{secure}"), token, processes, directory };
        server.wait_until_ready();
        server
    }

    fn wait_until_ready(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(180);
        while self.get("/readyz").stdout != "ok" {
            let has_ended = self.processes.iter_mut().any(|process| process.0.try_wait().unwrap().is_some());
            if has_ended || Instant::now() > deadline {
                let logs =
                    ["etcd.log", "kube-apiserver.log"].map(|log| fs::read_to_string(self.directory.path().join(log)));
                panic!("the API server did not start:\n{}", logs.map(Result::unwrap).join("\n"));
            }
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    pub(crate) fn get(&self, path: &str) -> Output {
        let authorization = format!("Authorization: Bearer {}", self.token);
        let mut curl = tool("curl");
        curl.args(["--disable", "--silent", "--fail", "--insecure", "--max-time", "20", "--header", &authorization]);
        Output::of(curl.arg(format!("{}{path}", self.url)))
    }

    /// The connection arguments that the kubectl, kubernetes and helm providers share.
    pub(crate) fn provider_arguments(&self) -> String {
        format!("host = \"{}\"\ntoken = \"{}\"\ninsecure = true\n", self.url, self.token)
    }

    pub(crate) fn provider(&self) -> String {
        format!("provider \"kubectl\" {{\n{}load_config_file = false\n}}\n", self.provider_arguments())
    }
}
