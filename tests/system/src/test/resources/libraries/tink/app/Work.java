package app;

import com.google.crypto.tink.*;
import com.google.crypto.tink.aead.*;

public class Work {
  public static String run() throws Exception {
    AeadConfig.register();
    KeysetHandle made = KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM);
    String json = TinkJsonProtoKeysetFormat.serializeKeyset(made, InsecureSecretKeyAccess.get());
    Aead aead = TinkJsonProtoKeysetFormat.parseKeyset(json, InsecureSecretKeyAccess.get())
        .getPrimitive(RegistryConfiguration.get(), Aead.class);
    return new String(aead.decrypt(aead.encrypt("4111".getBytes(), new byte[1]), new byte[1]));
  }
}
