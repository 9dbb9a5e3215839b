package dev.joulebox.policy.engine;

import java.util.ArrayList;
import java.util.List;

/**
 * Tells devices apart by their usual names. Only two names that are both known can differ: any other may be misspelt, a
 * link such as {@code /dev/disk/by-id/x}, or a node that someone made under a name of their own.
 */
final class Devices {
    private static final String FOLDER = "/dev/";

    /**
     * A group is one driver, or nodes that lead to each other. A name stands for its numbered nodes and for what it holds.
     * {@code tty} and {@code console} open some other terminal, so they are in each terminal's group.
     */
    private static final List<List<String>> GROUPS = groups("""
            null, zero, full, random urandom, mem port kmem, kmsg, hwrng, nvram, snapshot, cpu, cpu_dma_latency, rfkill,
            ptmx pts tty console, ttyS tty console, ttyUSB tty console, ttyACM tty console, ttyAMA tty console,
            hvc tty console, vcs vcsa vcsu tty console, vport, fuse cuse, autofs, btrfs-control, cachefiles, userfaultfd,
            loop loop-control, nbd, ublkb ublkc ublk-control, zram, ram, md, dm- mapper, mtd mtdblock, ubi ubi_ctrl, mmcblk,
            sd sr st nst sg bsg, vd, xvd, nvme ng nvme-fabrics, dax pmem, cxl, net/tun tap, ppp, vsock, kvm, sev, sev-guest,
            sgx_enclave sgx_provision sgx_vepc, vhost-net vhost-vsock vhost-scsi vhost-vdpa-, vduse, vfio iommu, uio,
            dri accel kfd fb graphics, udmabuf, dma_heap, nvidia nvidiactl nvidia-uvm, video media v4l-subdev, dvb,
            snd dsp mixer sequencer, input uinput, hidraw uhid, usb, bus/usb, iowarrior, raw-gadget, vhci, gb, infiniband,
            binder hwbinder vndbinder binderfs, fastrpc-, rpmsg rpmsg_ctrl, tpm tpmrm, tee teepriv, ipmi, watchdog, rtc, ptp,
            pps, hpet, gpiochip, i2c-, spidev, iio:device, comedi, papr-hvpipe, z90crypt,
            io_uring_mock, virtual_nci, vmci, qrtr-tun, fwctl, ecryptfs, pvfs2-req, ocfs2_control, liveupdate,
            hmm_dmirror, pseudo_lock""");

    /** Stands for every device but those that only give or take bytes. */
    private static final String OF_A_DRIVER = "/dev/<driver>";

    private static final List<String> OF_NO_DRIVER = List.of("null", "zero", "full", "random");

    /** Any kind of terminal, and what shares a driver with the consoles: their screens, ports and keyboards. */
    private static final List<String> OF_TERMINALS = List.of("/dev/tty", "/dev/vcs", "/dev/vport", "/dev/input");

    /** Line disciplines feed what these nodes feed: PPP, PPS, Bluetooth's HCI, and by SLIP the network. */
    private static final List<String> OF_DISCIPLINES = List.of("/dev/ppp", "/dev/pps", "/dev/vhci", "/dev/net/tun");

    private Devices() {}

    static boolean mayBeATerminal(String path) {
        return OF_TERMINALS.stream().anyMatch(name -> mayBeTheSame(name, path));
    }

    static boolean isFedByADiscipline(String path) {
        return OF_DISCIPLINES.stream().anyMatch(name -> mayBeTheSame(name, path));
    }

    /** Whether the path surely names devices, and of drivers that are known. */
    static boolean isKnown(String path) {
        return !Paths.isPattern(path) && !groupsOf(path).isEmpty();
    }

    /** Whether two names or patterns may stand for nodes of one driver. */
    static boolean mayBeTheSame(String a, String b) {
        List<List<String>> ofA = groupsOf(a);
        List<List<String>> ofB = groupsOf(b);
        return ofA.isEmpty() || ofB.isEmpty() || ofA.stream().anyMatch(ofB::contains);
    }

    private static List<List<String>> groupsOf(String path) {
        if (path.equals(OF_A_DRIVER)) {
            return GROUPS.stream()
                    .filter(group -> !OF_NO_DRIVER.contains(group.get(0)))
                    .toList();
        }
        List<List<String>> found = new ArrayList<>();
        if (!path.startsWith(FOLDER)) {
            return found;
        }
        String stem = Paths.beforeWildcard(path).substring(FOLDER.length());
        boolean pattern = Paths.isPattern(path);
        for (List<String> group : GROUPS) {
            for (String name : group) {
                if ((pattern && name.startsWith(stem)) || isNodeOf(name, stem)) {
                    found.add(group);
                    break;
                }
            }
        }
        return found;
    }

    private static boolean isNodeOf(String name, String node) {
        if (!node.startsWith(name)) {
            return false;
        }
        String rest = node.substring(name.length());
        return rest.isEmpty()
                || rest.charAt(0) == '/'
                || Character.isDigit(rest.charAt(0))
                || ((name.equals("sd") || name.endsWith("vd")) && rest.matches("[a-z]\\d*"));
    }

    private static List<List<String>> groups(String text) {
        List<List<String>> groups = new ArrayList<>();
        for (String group : text.replace('\n', ' ').split(",", -1)) {
            groups.add(List.of(group.strip().split(" ", -1)));
        }
        return groups;
    }
}
