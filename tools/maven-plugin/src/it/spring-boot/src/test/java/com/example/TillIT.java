package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.BDDMockito.given;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.bean.override.mockito.MockitoBean;

@SpringBootTest(properties = "shop.tip=5")
class TillIT {
  @Autowired private Till till;
  @MockitoBean private Prices prices;

  @Test
  void runsInTheEnclaveWithAMockOnTheHost() {
    given(prices.of("tea")).willReturn(100);
    assertThat(till.total("tea")).isEqualTo(105);
    assertThat(till.process()).isNotEqualTo(ProcessHandle.current().pid());
  }
}
