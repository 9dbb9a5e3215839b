package dev.joulebox.playd.http;

import dev.joulebox.plumbing.Digests;
import dev.joulebox.plumbing.Io;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A certificate with its chain, and its private key, in PEM files as openssl, certbot and cert-manager write them. */
public record TlsFiles(Path certificate, Path key) {
    /** The key store never leaves memory. */
    static final String PASSWORD = "unused";

    private static final int MOST_BYTES = 1 << 20;
    private static final int INTEGER = 0x02;
    private static final int OCTET_STRING = 0x04;
    private static final int SEQUENCE = 0x30;

    /** Reads both, and checks that they belong together. No message quotes the key. */
    public KeyStore load() throws IOException {
        List<Certificate> chain = certificates(certificate);
        try {
            PrivateKey secret = privateKey(chain.get(0));
            requirePair(secret, chain.get(0));
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("playd", secret, PASSWORD.toCharArray(), chain.toArray(Certificate[]::new));
            return store;
        } catch (KeyStoreException e) {
            throw new IOException(certificate + ": each certificate must be followed by that of its issuer", e);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(key + ": it is not the key of the first certificate in " + certificate, e);
        }
    }

    static List<Certificate> certificates(Path certificate) throws IOException {
        List<Certificate> chain = new ArrayList<>();
        try {
            for (byte[] block : blocks(read(certificate), "CERTIFICATE")) {
                chain.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
            }
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException(certificate + ": a certificate is damaged", e);
        }
        if (chain.isEmpty()) {
            throw new IOException(certificate + ": it has no certificate in PEM form (BEGIN CERTIFICATE)");
        }
        return chain;
    }

    /** Changes when either file does. */
    String revision() throws IOException {
        return Digests.of(read(certificate) + read(key));
    }

    private PrivateKey privateKey(Certificate owner) throws IOException, GeneralSecurityException {
        String text = read(key);
        if (text.contains("ENCRYPTED")) {
            throw new IOException(key + ": the key has a passphrase; 'openssl pkey' writes it without one");
        }
        byte[] encoded = Stream.concat(
                        blocks(text, "PRIVATE KEY").stream(),
                        blocks(text, "(?:RSA|EC) PRIVATE KEY").stream().map(bare -> asPkcs8(bare, owner)))
                .findFirst()
                .orElseThrow(() -> new IOException(key + ": it has no private key in PEM form (BEGIN PRIVATE KEY)"));
        return KeyFactory.getInstance(owner.getPublicKey().getAlgorithm())
                .generatePrivate(new PKCS8EncodedKeySpec(encoded));
    }

    /** Java reads only PKCS #8, which is a key of the older forms after the algorithm that its public key begins with. */
    private static byte[] asPkcs8(byte[] bare, Certificate owner) {
        byte[] info = owner.getPublicKey().getEncoded();
        int start = 2 + (info[1] < 0 ? info[1] & 0x7f : 0);
        byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + info[start + 1]);
        return der(SEQUENCE, der(INTEGER, new byte[1]), algorithm, der(OCTET_STRING, bare));
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Stream.of(parts).mapToInt(part -> part.length).sum();
        int lengthBytes = length < 0x80 ? 0 : (39 - Integer.numberOfLeadingZeros(length)) / 8;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        out.write(lengthBytes == 0 ? length : 0x80 | lengthBytes);
        out.write(ByteBuffer.allocate(4).putInt(length).array(), 4 - lengthBytes, lengthBytes);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static void requirePair(PrivateKey secret, Certificate owner) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA")
                .getOrDefault(secret.getAlgorithm(), secret.getAlgorithm()));
        signature.initSign(secret);
        signature.update((byte) 0);
        byte[] signed = signature.sign();
        signature.initVerify(owner.getPublicKey());
        signature.update((byte) 0);
        if (!signature.verify(signed)) {
            throw new GeneralSecurityException();
        }
    }

    private static List<byte[]> blocks(String text, String label) {
        return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                .matcher(text)
                .results()
                .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                .toList();
    }

    private static String read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + ": a folder, not a PEM file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Io.text(in.readNBytes(MOST_BYTES));
        }
    }
}
