package com.example.cards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkJsonProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.annotation.PostConstruct;
import jakarta.validation.Valid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.GeneralSecurityException;
import java.text.ParseException;
import java.time.Instant;
import java.util.Date;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.validation.annotation.Validated;

/** The entry bean. Its keys exist only in the enclave, and on its encrypted mount. */
@Service
@Validated
public class CardVault {
  private static final Logger LOG = LoggerFactory.getLogger(CardVault.class);

  private final VaultProperties properties;
  private final CardRepository cards;
  private final ObjectMapper json;
  private final MeterRegistry meters;
  private final Timer rotations;

  @Value("${vault.token-prefix:card_}")
  private String tokenPrefix = "";

  @SuppressWarnings("NullAway.Init")
  private volatile KeysetHandle cardKeys;

  @SuppressWarnings("NullAway.Init")
  private ECKey receiptKey;

  public CardVault(
      VaultProperties properties, CardRepository cards, ObjectMapper json, MeterRegistry meters) {
    this.properties = properties;
    this.cards = cards;
    this.json = json;
    this.meters = meters;
    rotations = Timer.builder("vault.rotations").description("Making a new key").register(meters);
  }

  @PostConstruct
  @SuppressWarnings("UnusedMethod")
  private void loadKeys()
      throws IOException, GeneralSecurityException, JOSEException, ParseException {
    AeadConfig.register();
    Files.createDirectories(Path.of(properties.keyFolder()));
    if (!Files.exists(fileOf("receipts"))) {
      save(KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM));
      write(
          "receipts",
          new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate().toJSONString());
    }
    cardKeys =
        TinkJsonProtoKeysetFormat.parseKeyset(
            Files.readString(fileOf("cards")), InsecureSecretKeyAccess.get());
    receiptKey = ECKey.parse(Files.readString(fileOf("receipts")));
    LOG.info("Ready, with {} key(s) for cards", cardKeys.size());
  }

  @Transactional
  public Token store(String merchant, @Valid Card card)
      throws IOException, GeneralSecurityException, JOSEException {
    String id = tokenPrefix + UUID.randomUUID();
    cards.insert(id, cipher().encrypt(json.writeValueAsBytes(card), id.getBytes(UTF_8)));
    cards.assign(id, merchant);
    meters.counter("vault.stored").increment();
    LOG.info("Stored a card for {}", merchant);
    LOG.debug("Its token is {}", id);
    return new Token(
        id, card.number().substring(card.number().length() - 4), receiptFor(id, merchant));
  }

  public Card redeem(String receipt) throws IOException, GeneralSecurityException, JOSEException {
    String id = tokenOf(receipt);
    byte[] sealed =
        cards.find(id).orElseThrow(() -> new BadReceiptException("There is no such card."));
    return json.readValue(cipher().decrypt(sealed, id.getBytes(UTF_8)), Card.class);
  }

  public synchronized int rotate() throws IOException, GeneralSecurityException {
    Timer.Sample rotation = Timer.start(meters);
    save(
        KeysetHandle.newBuilder(cardKeys)
            .addEntry(
                KeysetHandle.generateEntryFromParameters(PredefinedAeadParameters.AES256_GCM)
                    .withRandomId()
                    .makePrimary())
            .build());
    rotation.stop(rotations);
    LOG.warn("Cards have a new key");
    return cardKeys.size();
  }

  public JWKSet publicKeys() {
    return new JWKSet(receiptKey.toPublicJWK());
  }

  @SuppressWarnings("JavaUtilDate")
  private String receiptFor(String id, String merchant) throws JOSEException {
    JWTClaimsSet claims =
        new JWTClaimsSet.Builder()
            .issuer(properties.issuer())
            .audience(merchant)
            .subject(id)
            .expirationTime(Date.from(Instant.now().plus(properties.receiptLifetime())))
            .build();
    SignedJWT receipt = new SignedJWT(new JWSHeader(JWSAlgorithm.ES256), claims);
    receipt.sign(new ECDSASigner(receiptKey));
    return receipt.serialize();
  }

  private String tokenOf(String receipt) throws JOSEException {
    try {
      SignedJWT signed = SignedJWT.parse(receipt);
      JWTClaimsSet claims = signed.getJWTClaimsSet();
      if (!signed.verify(new ECDSAVerifier(receiptKey.toPublicJWK()))
          || claims.getExpirationTime().toInstant().isBefore(Instant.now())) {
        throw new BadReceiptException("The receipt is forged, or has expired.");
      }
      return claims.getSubject();
    } catch (ParseException e) {
      throw new BadReceiptException("That is no receipt.");
    }
  }

  private Aead cipher() throws GeneralSecurityException {
    return cardKeys.getPrimitive(RegistryConfiguration.get(), Aead.class);
  }

  private void save(KeysetHandle keys) throws IOException, GeneralSecurityException {
    write("cards", TinkJsonProtoKeysetFormat.serializeKeyset(keys, InsecureSecretKeyAccess.get()));
    cardKeys = keys;
  }

  /** A crash leaves the old keys or the new. */
  private void write(String name, String text) throws IOException {
    Files.move(
        Files.writeString(fileOf("draft"), text), fileOf(name), StandardCopyOption.ATOMIC_MOVE);
  }

  private Path fileOf(String name) {
    return Path.of(properties.keyFolder(), name + ".json");
  }
}
