//! Keeps other users of the machine out. Only Linux can tell who owns the far end of a TCP connection.

use std::net::SocketAddr;
use std::{fs, io};

use rustix::net::{AddressFamily, RecvFlags, SendFlags, SocketFlags, SocketType, netlink};
use tiller_protocol::{Error, ErrorCode};

const ROOT: u32 = 0;
const FIN_WAIT_1: u8 = 4;

/// What the kernel says of the client's socket.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Socket {
    state: u8,
    uid: u32,
    /// Zero once the client has closed it.
    inode: u64,
}

/// Admits this process's own user and root.
pub(crate) fn check(client: SocketAddr, server: SocketAddr) -> Result<(), Error> {
    let socket = match ask_kernel(client, server) {
        Ok(socket) => Some(socket),
        Err(_) => {
            let table = ["/proc/net/tcp", "/proc/net/tcp6"]
                .map(|path| fs::read_to_string(path).unwrap_or_default())
                .concat();
            if !table.contains(&table_address(server)) {
                // Not even the listener is there: this system does not tell, like those that are not Linux.
                return Ok(());
            }
            find_in_table(&table, client, server)
        }
    };
    let detail = match socket.and_then(Socket::owner) {
        Some(uid) if uid == ROOT || uid == rustix::process::geteuid().as_raw() => return Ok(()),
        Some(uid) => format!("The client belongs to another user (uid {uid})."),
        None => {
            "The client closed before its user could be told. Wait for the first reply.".to_owned()
        }
    };
    Err(Error::new(ErrorCode::Forbidden, detail))
}

impl Socket {
    /// A closed socket reads as root's whoever owned it, except that from Linux 6.17 it keeps its owner until its
    /// FIN is acknowledged.
    fn owner(self) -> Option<u32> {
        (self.uid != ROOT
            || self.inode != 0
            || (self.state == FIN_WAIT_1 && kernel_version() >= [6, 17]))
        .then_some(self.uid)
    }
}

fn kernel_version() -> [u32; 2] {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let mut numbers =
        release.split(|c: char| !c.is_ascii_digit()).map(|number| number.parse().unwrap_or(0));
    [(); 2].map(|()| numbers.next().unwrap_or(0))
}

/// Looks up one socket with sock_diag(7), which is a hundred times quicker than reading the whole table.
fn ask_kernel(client: SocketAddr, server: SocketAddr) -> io::Result<Socket> {
    const SOCK_DIAG_BY_FAMILY: u16 = 20;
    const NLM_F_REQUEST: u16 = 1;
    const AF_INET: u8 = 2;
    const IPPROTO_TCP: u8 = 6;
    let request = [
        // struct nlmsghdr: length, type, flags, sequence number and port.
        &72_u32.to_ne_bytes()[..],
        &SOCK_DIAG_BY_FAMILY.to_ne_bytes(),
        &NLM_F_REQUEST.to_ne_bytes(),
        &[0; 8],
        // struct inet_diag_req_v2, for any state.
        &[AF_INET, IPPROTO_TCP, 0, 0, 0xff, 0xff, 0xff, 0xff],
        // struct inet_diag_sockid, on any interface and with no cookie.
        &client.port().to_be_bytes(),
        &server.port().to_be_bytes(),
        &octets(client),
        &[0; 12],
        &octets(server),
        &[0; 16],
        &[0xff; 8],
    ];
    let flags = SocketFlags::CLOEXEC;
    let channel = rustix::net::socket_with(
        AddressFamily::NETLINK,
        SocketType::DGRAM,
        flags,
        Some(netlink::SOCK_DIAG),
    )?;
    rustix::net::send(&channel, &request.concat(), SendFlags::empty())?;
    // struct nlmsghdr, then struct inet_diag_msg, which ends with the uid and the inode.
    let mut reply = [0; 88];
    let (length, _) = rustix::net::recv(&channel, &mut reply[..], RecvFlags::DONTWAIT)?;
    if length < reply.len() || reply[4..6] != SOCK_DIAG_BY_FAMILY.to_ne_bytes() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let word = |at: usize| u32::from_ne_bytes([0, 1, 2, 3].map(|offset| reply[at + offset]));
    Ok(Socket { state: reply[17], uid: word(80), inode: word(84).into() })
}

/// Finds the client in the text of `/proc/net/tcp` and `tcp6`, where an IPv4 address is the end of its IPv6 form.
fn find_in_table(table: &str, client: SocketAddr, server: SocketAddr) -> Option<Socket> {
    let is = |column: &str, address| {
        let prefix = column.strip_suffix(&table_address(address));
        prefix.is_some_and(|prefix| {
            prefix.is_empty() || prefix == format!("{:024X}", u32::from_ne_bytes([0, 0, 255, 255]))
        })
    };
    table.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, local, remote, state, _, _, _, uid, _, inode, ..]
            if is(local, client) && is(remote, server) =>
        {
            Some(Socket {
                state: u8::from_str_radix(state, 16).ok()?,
                uid: uid.parse().ok()?,
                inode: inode.parse().ok()?,
            })
        }
        _ => None,
    })
}

fn table_address(address: SocketAddr) -> String {
    format!("{:08X}:{:04X}", u32::from_ne_bytes(octets(address)), address.port())
}

fn octets(address: SocketAddr) -> [u8; 4] {
    match address {
        SocketAddr::V4(address) => address.ip().octets(),
        SocketAddr::V6(_) => [0; 4],
    }
}

#[cfg(test)]
mod tests {
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn the_table_names_the_clients_user_and_the_kernel_agrees() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = listener.local_addr().unwrap();
        let stream = TcpStream::connect(server).unwrap();
        let client = stream.local_addr().unwrap();
        // The table is not read atomically, so a row can be missed while other sockets come and go.
        let read = |_| find_in_table(&fs::read_to_string("/proc/net/tcp").unwrap(), client, server);
        let listed = (0..20).find_map(read).unwrap();
        assert_eq!(listed.owner(), Some(rustix::process::geteuid().as_raw()));
        if let Ok(asked) = ask_kernel(client, server) {
            assert_eq!(asked, listed);
        }
    }

    #[test]
    fn a_socket_that_has_lost_its_owner_does_not_pass_for_roots() {
        const FIN_WAIT_2: u8 = 5;
        assert_eq!(Socket { state: FIN_WAIT_2, uid: ROOT, inode: 0 }.owner(), None);
        assert_eq!(Socket { state: FIN_WAIT_2, uid: ROOT, inode: 7 }.owner(), Some(ROOT));
    }
}
