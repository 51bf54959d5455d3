package com.example.cards;

import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

@ConfigurationProperties("vault")
@Validated
public record VaultProperties(
    @NotBlank String issuer, Duration receiptLifetime, String keyFolder) {}
